// What each prop looks like from above when it is whole, in feet, with its front to the right.

/** @import { Child, Props } from "../ui/dom.js" */

import { svg } from "../ui/dom.js";

/**
 * @typedef {object} Look
 * @property {[number, number]} size that it is drawn at, and stretched from
 * @property {(variety: number) => Child} draw
 * @property {number} [spread] how many times its size it covers, as a tree's crown does
 * @property {boolean} [glows] while it is whole
 */

const INK = "#1b1730";
const GLASS = "#bfe9f5";
const YELLOW = "#ffd23f";
const RED = "#e2433b";
const WHITE = "#f7f3e8";
const STEEL = "#aab4c4";
const IRON = "#3b3f58";
const PINE = "#e0ac62";
const OAK = "#a5622f";
const PAINTS = [RED, "#3fb5a8", "#f08a3c", "#8f6fd0", "#6fb3f2"];
const BARE = { stroke: "none" };
const FINE = { "stroke-width": 0.13 };
const SHINE = { ...BARE, opacity: 0.35 };

/**
 * By its middle.
 * @type {(fill: string, x: number, y: number, width: number, height: number, rx?: number, more?: Props) => Child}
 */
const box = (fill, x, y, width, height, rx = 0.15, more = {}) =>
  svg("rect", { fill, x: x - width / 2, y: y - height / 2, width, height, rx, ...more });
/** @type {(fill: string, cx: number, cy: number, r: number, more?: Props) => Child} */
const disc = (fill, cx, cy, r, more = {}) => svg("circle", { fill, cx, cy, r, ...more });
/** @type {(fill: string, d: string, more?: Props) => Child} */
const path = (fill, d, more = {}) => svg("path", { fill, d, ...more });
/** @type {(d: string, stroke?: string, width?: number, dashes?: string) => Child} */
const line = (d, stroke = INK, width = 0.13, dashes = undefined) =>
  path("none", d, { stroke, "stroke-width": width, "stroke-dasharray": dashes });
/** @type {(half: Child) => Child} with its mirror image, on the other side */
const paired = (half) => [half, svg("g", { transform: "scale(1 -1)" }, half)];
/** @type {(xs: number[], y: number) => Child} */
const wheels = (xs, y) => paired(xs.map((x) => box(INK, x, y, 2.4, 0.8, 0.3)));

/**
 * A ring of bumps.
 * @param {number} count
 * @param {number} r
 */
function scalloped(count, r) {
  const bump = (1.15 * Math.PI * r) / count;
  const arcs = Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * (index + 1)) / count;
    return `A${bump} ${bump} 0 0 1 ${r * Math.cos(angle)} ${r * Math.sin(angle)}`;
  });
  return `M${r} 0${arcs.join("")}z`;
}

/** @param {string} paint */
const car = (paint) => [
  wheels([-4.2, 4.2], 2.75),
  paired(box(paint, 2.3, 3.05, 0.5, 0.7, 0.2, FINE)),
  path(paint, "M-5.8-2.8H4.5Q7-2.7 7 0T4.5 2.8H-5.8Q-7 2.7-7 0t1.2-2.8z"),
  path(GLASS, "M-4.4-2.15H2.5Q3.5 0 2.5 2.15H-4.4Q-5.1 0-4.4-2.15z"),
  line(
    "M-4.4-2.15l1.2.55M-4.4 2.15l1.2-.55M2.5-2.15l-1.5.55M2.5 2.15l-1.5-.55M-1.1-2.15v4.3",
    INK,
    0.2,
  ),
  box(paint, -1.1, 0, 4.4, 3.2, 0.5),
  box("#fff", -1.1, -0.95, 3.4, 0.45, 0.2, SHINE),
  paired([
    line("M3.6 1.6q1.4 0 2.6-.6"),
    box("#fff6c2", 6.2, 1.7, 0.55, 0.9, 0.25, FINE),
    box("#a3201a", -6.55, 1.7, 0.4, 0.9, 0.15, FINE),
  ]),
];

/**
 * @param {string} stripe
 * @returns {Look}
 */
const stall = (stripe) => ({
  size: [10, 4],
  draw: () => [
    box(WHITE, 0, 0, 10, 4),
    line("M-5 0H5", stripe, 4, "1.11 1.11"),
    box(INK, 0, 1, 10, 2, 0, { ...BARE, opacity: 0.15 }),
    line("M-5 0H5"),
    box("none", 0, 0, 10, 4),
  ],
});

/** @type {Record<string, Look>} */
const BY_KIND = {
  car: { size: [14, 6], draw: (variety) => car(PAINTS[variety % PAINTS.length]) },
  van: {
    size: [17, 7],
    draw: () => [
      wheels([-5, 5.2], 3.25),
      paired(box(IRON, 5.2, 3.6, 0.5, 0.8, 0.2, FINE)),
      box("#2f9e6f", 5, 0, 7, 6.4, 1.6),
      path(GLASS, "M4.7-2.4l1.6-.3Q7.2 0 6.3 2.7l-1.6-.3z"),
      paired(box("#fff6c2", 7.9, 2, 0.5, 0.9, 0.2, FINE)),
      box(WHITE, -2.8, 0, 11.4, 6.8, 0.5),
      line("M-8 0H2.5", "#dcd6c6", 6, ".18 1.5"),
      paired(line("M-8.4 2.6H2.8", "#2f9e6f", 0.5)),
      path(YELLOW, "M-6 .9l3.2-2.2v1L.6-.9-2.6 1.3v-1z", FINE),
    ],
  },
  bus: {
    size: [35, 8],
    draw: () => [
      wheels([-11.5, -8.6, 11], 3.75),
      paired(box(IRON, 16, 4.2, 0.5, 0.9, 0.2, FINE)),
      box("#2f86cf", 0, 0, 35, 7.8, 1.3),
      paired(line("M-15.5 3.15H14.5", GLASS, 0.7, "3.2 .6")),
      path(GLASS, "M15.2-2.9l1.4-.2Q17.3 0 16.6 3.1l-1.4-.2z"),
      box(WHITE, -0.8, 0, 31, 5, 0.8),
      box(STEEL, -11, 0, 6, 3.4, 0.4),
      [-12.4, -9.6].map((x) => disc(IRON, x, 0, 1, FINE)),
      [-3, 10.5].map((x) => box(GLASS, x, 0, 2.4, 2.4, 0.3, FINE)),
      line("M1.4-1.3v1.7h2m-.5-1.7v2.7M4.6-1.2h1.9v1.2H4.7v1.3h2", RED, 0.5),
    ],
  },
  carriage: {
    size: [12, 6],
    draw: () => [
      line("M-3.4-2.7v5.4M2.7-2.5v5", INK, 0.4),
      paired([
        box(YELLOW, -3.4, 2.7, 4.6, 0.55, 0.25),
        box(YELLOW, 2.7, 2.55, 3.2, 0.55, 0.25),
        line("M3.5 1.2q1.5-.1 2.7-.4", OAK, 0.4),
      ]),
      box(OAK, 2.4, 0, 3.4, 3.4, 0.4),
      box(RED, 1.9, 0, 1.5, 3, 0.5),
      box("#6b2438", -2.3, 0, 6.8, 4.5, 1.1),
      box("#2a2540", -2.3, 0, 5.4, 3.3, 0.7, { stroke: YELLOW, ...FINE }),
      box(PINE, -3.1, 0, 1.7, 2.2, 0.2, FINE),
      line("M-3.95-.55h1.7m-1.7 1.1h1.7"),
      paired(disc("#fff6c2", 0.8, 2.1, 0.42, FINE)),
    ],
  },
  dumpster: {
    size: [6, 4],
    draw: () => [
      box(STEEL, 0, -0.2, 6.6, 0.7),
      box("#2f9e6f", 0, 0, 6, 4, 0.3),
      [-1.4, 1.4].map((x) => box("#2c5a4b", x, -0.1, 2.5, 3.1, 0.25, FINE)),
      line("M-2-1.2v2.2m.6 0v-2.2m.6 0v2.2M.8-1.2v2.2m.6 0v-2.2m.6 0v2.2", "#4c8a72", 0.18),
    ],
  },
  crate: {
    size: [4, 4],
    draw: () => [
      box(PINE, 0, 0, 4, 4),
      box("#c48b45", 0, 0, 2.9, 2.9, 0, FINE),
      line("M-.5-1.45v2.9m1 0v-2.9", "#8a5a2c", 0.1),
      path(PINE, "M-1.45-1.45h.5l2.4 2.4v.5h-.5l-2.4-2.4z", FINE),
      paired([-1.72, 1.72].map((x) => disc(INK, x, 1.72, 0.09, BARE))),
    ],
  },
  barrel: {
    size: [3, 3],
    draw: () => [
      disc(OAK, 0, 0, 1.5),
      disc("#d49a55", 0, 0, 1.12, { stroke: IRON }),
      line("M-.38-1v2m.76 0v-2", "#8a5a2c", 0.1),
      disc(INK, 0.7, 0, 0.16, BARE),
    ],
  },
  bench: {
    size: [6, 2],
    draw: () => [
      [-2.5, 2.5].map((x) => box(IRON, x, 0, 0.45, 2.1)),
      [-0.6, 0.05, 0.62].map((y, slat) => box(slat ? PINE : OAK, 0, y, 6, 0.55, 0.15, FINE)),
    ],
  },
  lamp_post: {
    size: [2, 2],
    glows: true,
    draw: () => [
      disc(IRON, 0, 0, 1.05),
      path(YELLOW, "M0-1.35L1.35 0 0 1.35-1.35 0z"),
      line("M0-1.35v2.7M-1.35 0h2.7"),
      disc(IRON, 0, 0, 0.35, FINE),
    ],
  },
  hydrant: {
    size: [2, 2],
    draw: () => [
      box(STEEL, 0, 0, 2.5, 0.7),
      box(STEEL, 0, 0.7, 0.8, 1.1),
      disc(RED, 0, 0, 0.9),
      disc(YELLOW, 0, 0, 0.35, FINE),
    ],
  },
  tree: {
    size: [4, 4],
    spread: 1.9,
    draw: () => [
      path("#3f9a5a", scalloped(9, 3.1)),
      path("#62b96e", scalloped(7, 1.9), { ...BARE, transform: "translate(-.45 -.45)" }),
      path("#8fd382", scalloped(5, 0.8), { ...BARE, transform: "translate(-.9 -.9)" }),
      line("M.6 2q.8.3 1.2-.5M1.9.2q.7-.2.5-1M-1.7 1.5q.3.7 1 .6"),
    ],
  },
  pillar: {
    size: [3, 3],
    draw: () => [
      box("#b9b2a6", 0, 0, 3, 3),
      path(WHITE, scalloped(12, 1.05), FINE),
      disc("#dcd6c6", 0, 0, 0.65, FINE),
    ],
  },
};

/** @type {Record<string, Look>} a name that ends so has its own look, whatever the kind */
const BY_NAME = {
  taxi: {
    size: [14, 6],
    draw: () => [
      car(YELLOW),
      paired(line("M-3 1.25H.9", INK, 0.4, ".4 .4")),
      box("#fff", -1.1, 0, 0.9, 1.7, 0.2, FINE),
    ],
  },
  booth: {
    size: [8, 4],
    draw: () => [
      [-3.1, 3.1].map((x) => box(RED, x, 0, 1.8, 4, 0.6)),
      line("M-3.4-1.6v3.2M3.4-1.6v3.2"),
      box("#fff", 0, 0, 3.2, 4, 0.3),
      disc(YELLOW, 0, 0, 0.6),
    ],
  },
  counter: {
    size: [10, 3],
    draw: () => [box(GLASS, 0, 0, 10, 3, 0.6), [-3, 0, 3].map((x) => disc("#e9a23b", x, 0, 0.85))],
  },
  desk: {
    size: [6, 3],
    draw: () => [
      box(OAK, 0, 0, 6, 3),
      box("#fff", -0.6, 0.2, 1.7, 1.3, 0, FINE),
      disc("#2f9e6f", 1.9, -0.5, 0.55, FINE),
    ],
  },
  piano: {
    size: [6, 4],
    draw: () => [
      path("#2a2540", "M-3-2h4Q3-2 3-.8T.8.6-1 2h-2z"),
      box("#fff", -2.5, 0, 0.9, 3.6, 0, FINE),
      line("M-2.3-1.5v3.1", INK, 0.5, ".2 .25"),
    ],
  },
  stall: stall(RED),
  newsstand: stall("#2f9e6f"),
  chimney: {
    size: [3, 3],
    draw: () => [
      box("#c2573f", 0, 0, 3, 3),
      box("#d9cdb8", 0, 0, 2.1, 2.1, 0.1, FINE),
      disc(INK, 0, 0, 0.6),
    ],
  },
  "water tank": {
    size: [10, 10],
    draw: () => [
      disc("#c9853f", 0, 0, 4.9),
      path(INK, "M0 0l3.46-3.46A4.9 4.9 0 0 1-3.46 3.46z", { ...BARE, opacity: 0.15 }),
      line("M-4.9 0h9.8M0-4.9v9.8m-3.46-8.36l6.92 6.92m0-6.92l-6.92 6.92"),
      disc(YELLOW, 0, 0, 0.8),
    ],
  },
  "air conditioner": {
    size: [4, 4],
    draw: () => [
      box(STEEL, 0, 0, 4, 4, 0.4),
      disc(IRON, 0, 0, 1.5),
      line("M-1-1l2 2m0-2l-2 2", "#dfe5ee", 0.5),
    ],
  },
};

/** @param {{kind: string, name: string}} prop */
export function lookOf({ kind, name }) {
  const words = ` ${name.toLowerCase()}`;
  const own = Object.keys(BY_NAME).find((ending) => words.endsWith(` ${ending}`));
  return own ? BY_NAME[own] : (BY_KIND[kind] ?? BY_KIND.crate);
}
