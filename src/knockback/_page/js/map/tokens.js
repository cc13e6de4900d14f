// Figures on the map. A side has a shape as well as a colour.

/** @import { Point, Sheet, Status, View } from "../types.js" */
/** @import { Label } from "./labels.js" */

import { isFlat } from "../ground/relief.js";
import { portraitOf } from "../picture/portraits.js";
import { classes, svg } from "../ui/dom.js";
import { placeLabels } from "./labels.js";
import { spokenHeight } from "./lengths.js";
import { placedAt, star } from "./shapes.js";

/** @typedef {{attacker: number | null, targets: number[], spared: number[], setsAltitude?: boolean}} Picks */

const DRAWN_FT = 5;
const TAG_PIXELS = { least: 9, most: 18 };
const TAG_FT = 1.35;
const SHAPES = {
  hero: () => svg("circle", { r: 2.35 }),
  foe: () => svg("polygon", { points: star(10, 2.65, 2.15) }),
  neutral: () => svg("rect", { x: -2, y: -2, width: 4, height: 4, rx: 0.9 }),
};

/**
 * @param {string} name
 * @param {Status["camp"]} camp
 * @param {string | null} [portrait] its address
 */
export function emblem(name, camp, portrait) {
  const words = name.replace(/^the /i, "").match(/[\p{L}\p{N}]+/gu) ?? ["?"];
  const last = words[words.length - 1];
  const second =
    words.length > 1 ? (/^\d{1,2}$/.test(last) ? last : [...last][0]) : ([...last][1] ?? "");
  return svg(
    "g",
    { class: `emblem ${camp}` },
    SHAPES[camp](),
    portrait
      ? svg("image", { href: portrait, x: -1.9, y: -1.9, width: 3.8, height: 3.8 })
      : svg("text", {}, [...words[0]][0] + second),
  );
}

/**
 * @param {View} view
 * @param {Map<number, Point>} carried
 * @param {number} scale pixels a foot
 * @param {Picks} [picks] given where figures can be picked
 */
export function tokens(view, carried, scale, picks) {
  const { placed, labels, em } = layOut(view, carried, scale, picks?.spared);
  return placed.map(({ id, at, combatant }) =>
    token(view, combatant, at, tags(labels.get(id), at, em), picks),
  );
}

/**
 * Where each figure and its words are drawn.
 * @param {View} view
 * @param {Map<number, Point>} carried
 * @param {number} scale
 * @param {number[]} spared
 */
export function layOut(view, carried, scale, spared = []) {
  const placed = view.combatants.flatMap((combatant) => {
    const { id, at, size_ft: size } = combatant;
    const chips = [...new Set(view.status[id].chips.map(({ short }) => short))];
    const words = spared.includes(id) ? ["spared", ...chips] : chips;
    return at ? [{ id, at: carried.get(id) ?? at, size, words, combatant }] : [];
  });
  const em = Math.min(Math.max(TAG_PIXELS.least / scale, TAG_FT), TAG_PIXELS.most / scale);
  return { placed, em, labels: placeLabels(placed, em) };
}

/**
 * @param {Label | undefined} label
 * @param {Point} at
 * @param {number} em
 */
function tags(label, at, em) {
  if (!label) return null;
  const { lines, box } = label;
  const top = box.y - at[1] - box.height / 2;
  const spans = lines.map((line, index) =>
    svg("tspan", { x: box.x - at[0], y: top + (index + 0.85) * em }, line),
  );
  return svg("text", { class: "label tags", "--em": `${em}px` }, spans);
}

/**
 * @param {View} view
 * @param {Sheet} combatant
 * @param {Point} at
 * @param {import("../ui/dom.js").Child} words
 * @param {Picks} [picks]
 */
function token(view, { id, name, size_ft, hidden, altitude_ft, portrait }, at, words, picks) {
  const { camp, health, badge, chips, out } = view.status[id];
  const height = altitude_ft > 0 && spokenHeight(altitude_ft, view.units);
  const mayRise =
    picks?.attacker === id && picks.setsAltitude && !picks.targets.length && !isFlat(view.map);
  const props = {
    key: id,
    class: classes(
      "token",
      out && "out",
      hidden && "unseen",
      view.turns.up.includes(id) && "up",
      picks?.attacker === id && "attacker",
      picks?.targets.includes(id) && "target",
      picks?.spared.includes(id) && "spared",
    ),
    transform: placedAt(at),
    role: picks ? "button" : "img",
    tabindex: picks ? 0 : null,
    "aria-label": [name, height, health, ...view.status[id].tags].filter(Boolean).join(", "),
    "data-token": id,
    "data-chips": chips.map(({ short }) => short).join(" "),
  };
  const figure = svg(
    "g",
    { transform: `scale(${size_ft / DRAWN_FT})` },
    height && svg("circle", { class: "shadow", r: 2.3, cx: 1.3, cy: 1.7 }),
    svg("circle", { class: "ring", r: 3.1 }),
    svg("g", { class: "body" }, emblem(name, camp, portraitOf({ portrait }, view))),
    // Always there, so that a flight can hold back what is about to be drawn in it.
    svg(
      "g",
      { class: "outcome" },
      typeof badge === "number" &&
        svg("g", { class: "badge" }, svg("circle", { r: 1.15 }), svg("text", {}, badge)),
      (height || mayRise) && altitudeTag(height || "▲"),
    ),
  );
  const title = svg("text", { class: "label name", y: -size_ft * (height ? 0.95 : 0.68) }, name);
  return svg(
    "g",
    props,
    svg(
      "g",
      { class: "flyer" },
      svg("circle", { class: "grip" }),
      figure,
      title,
      svg("g", { class: "outcome" }, words),
    ),
  );
}

/**
 * It grows leftward, away from the badge.
 * @param {string} words
 */
function altitudeTag(words) {
  const width = 1.4 + 0.85 * words.length;
  return svg(
    "g",
    { class: "altitude" },
    svg("rect", { x: -width, y: -1.1, width, height: 2.2, rx: 1.1 }),
    svg("text", { x: -width / 2 }, words),
  );
}
