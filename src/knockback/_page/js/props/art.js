// A prop as it now is: whole, dented, broken or wrecked. Any look is damaged in the same ways.

/** @import { Prop } from "../types.js" */

import { placedAt, star } from "../map/shapes.js";
import { svg } from "../ui/dom.js";
import { lookOf } from "./looks.js";

/** Each piece's outline within the whole, and how far it is moved and turned. */
const PIECES = {
  broken: [
    { points: "-.1,-.1 .56,-.1 .44,.25 .58,.45 .42,.7 .52,1.1 -.1,1.1", by: [-0.05, 0], turn: -7 },
    { points: "1.1,-.1 .56,-.1 .44,.25 .58,.45 .42,.7 .52,1.1 1.1,1.1", by: [0.05, 0.04], turn: 9 },
  ],
  destroyed: [
    { points: "-.1,-.1 .34,-.1 .22,.25 .33,.42 .1,.38 -.1,.55", by: [-0.06, -0.12], turn: -16 },
    { points: "-.1,.7 .15,.55 .25,.7 .42,.62 .34,1.1 -.1,1.1", by: [-0.03, 0.12], turn: 12 },
    { points: ".42,.2 .55,.3 .66,.15 .62,.5 .68,.72 .5,.6 .4,.7 .46,.45", by: [0, 0], turn: 35 },
    { points: ".72,-.1 1.1,-.1 1.1,.5 .9,.34 .76,.44 .8,.2", by: [0.07, -0.06], turn: 18 },
    { points: ".62,1.1 .72,.75 .8,.58 .92,.7 1.1,.62 1.1,1.1", by: [0.04, 0.16], turn: -14 },
  ],
};
/** Where each dent shows, as shares of the length and the width. */
const DENTS = [
  [0.27, -0.12],
  [-0.3, 0.14],
  [0, 0.22],
];

/** What cuts a prop to pieces. A picture that holds damaged props needs it once. */
export function cutters() {
  return Object.entries(PIECES).map(([state, pieces]) =>
    pieces.map(({ points }, index) =>
      svg(
        "clipPath",
        { id: `${state}-${index}`, clipPathUnits: "objectBoundingBox" },
        svg("polygon", { points }),
      ),
    ),
  );
}

/**
 * About its own middle, and turned.
 * @param {Prop} prop
 */
export function propArt(prop) {
  const { id, state, dents, size_ft: length, width_ft: width, turn_deg } = prop;
  const { size, draw, spread = 1, glows } = lookOf(prop);
  const whole = svg("g", { transform: `scale(${length / size[0]} ${width / size[1]})` }, draw(id));
  const [long, wide] = [length * spread, width * spread];
  const pieces =
    state !== "whole" &&
    PIECES[state].map(({ by: [x, y], turn }, index) =>
      svg(
        "g",
        { transform: `translate(${x * long} ${y * wide}) rotate(${turn * (wide / long) ** 0.4})` },
        svg("g", { "clip-path": `url(#${state}-${index})` }, whole),
      ),
    );
  const cracks = DENTS.slice(0, state === "whole" ? dents : 0).map(([x, y], index) =>
    svg("polygon", {
      class: "dent",
      points: star(6 + index, Math.min(wide * 0.34, 2), Math.min(wide * 0.08, 0.5), 0.35),
      transform: placedAt([x * long, y * wide]),
    }),
  );
  return svg(
    "g",
    { class: `prop-art ${state}`, transform: `rotate(${turn_deg})` },
    glows && !pieces && svg("circle", { class: "glow", r: length * 1.6 }),
    pieces &&
      svg("polygon", {
        class: "soot",
        points: star(9, 0.62, 0.4, 0.2),
        transform: `scale(${long * (state === "broken" ? 0.45 : 1)} ${wide * 1.1})`,
      }),
    pieces || whole,
    cracks,
  );
}

/**
 * For a button.
 * @param {Prop} prop
 */
export function propIcon(prop) {
  const { spread = 1 } = lookOf(prop);
  const [width, height] = [prop.size_ft, prop.width_ft].map((side) => side * spread + 1.4);
  return svg(
    "svg",
    { viewBox: `${-width / 2} ${-height / 2} ${width} ${height}`, "aria-hidden": "true" },
    propArt({ ...prop, turn_deg: 0 }),
  );
}
