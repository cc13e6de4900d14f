// An area attack on the map: its shape before the roll, and its going off.

/** @import { Blast } from "../types.js" */
/** @import { Stage } from "./stage.js" */

import { create, svg } from "../ui/dom.js";
import { passing, prefersStillness, shake, soundEffect } from "./effects.js";
import { placedAt, star } from "./shapes.js";

const BLAST_MS = 900;
const WORDS = ["KA-BOOM!", "KRAKOOM!", "BA-WHOOM!"];
/** From the outside in: how many spikes, and how much of the size they and their roots reach. */
const FLAMES = [
  [22, 0.92, 0.66],
  [15, 0.62, 0.38],
  [9, 0.3, 0.16],
];

/**
 * The rim is exactly the server's shape. The flames inside it are only ink.
 * @param {Blast} blast
 * @param {string} id tells it from another on the map
 */
export function blastShape({ origin, size_ft, outline }, id) {
  const points = outline.map(([x, y]) => [x - origin[0], y - origin[1]]).join(" ");
  const edge = (/** @type {string} */ part) =>
    points ? svg("polygon", { class: part, points }) : svg("circle", { class: part, r: size_ft });
  const flames = FLAMES.map(([spikes, outer, inner]) =>
    svg("polygon", { points: star(spikes, outer * size_ft, inner * size_ft, 0.08) }),
  );
  const dots = { id: `${id}-dots`, patternUnits: "userSpaceOnUse", width: 1.2, height: 1.2 };
  return svg(
    "g",
    { key: id, class: "blast", transform: placedAt(origin) },
    svg("clipPath", { id }, edge("clip")),
    svg(
      "pattern",
      { ...dots, patternTransform: "rotate(45)" },
      svg("circle", { cx: 0.6, cy: 0.6, r: 0.3 }),
    ),
    svg(
      "g",
      { class: "fire" },
      edge("heat"),
      svg("g", { fill: `url(#${dots.id})` }, edge("halftone")),
      svg("g", { class: "flames", "clip-path": `url(#${id})` }, flames),
      edge("rim"),
    ),
  );
}

/**
 * A scorch stays until the next action.
 * @param {Stage} stage
 * @param {Blast} blast
 * @param {number} variety picks the word, the same on every screen
 */
export function showBlast({ layers, canvas }, blast, variety) {
  layers.trail.append(create(svg("g", { class: "scorch" }, blastShape(blast, "scorch"))));
  if (prefersStillness()) return;
  const shape = create(blastShape(blast, `blast-${variety}`));
  const frames = {
    transform: [0, 1.06, 1, 1.12].map((scale) => `scale(${scale})`),
    opacity: [1, 1, 1, 0],
    offset: [0, 0.3, 0.65, 1],
  };
  const fire = shape.querySelector(".fire") ?? shape;
  passing(layers.trail, shape, frames, { duration: BLAST_MS }, fire);
  soundEffect(layers.effects, blast.origin, WORDS[variety % WORDS.length], "boom", 0, 1.5);
  for (const delay of [100, 260]) shake(canvas, delay);
}
