// A throw seen from the side. It is a sketch: the order of things is true, and the scale is not.

/** @import { Point, SideView } from "../types.js" */
/** @import { Units } from "./lengths.js" */

import { classes, h, svg } from "../ui/dom.js";
import { spokenLength } from "./lengths.js";
import { degreesOf, distance, placedAt, star } from "./shapes.js";
import { squeezed } from "./squeeze.js";

/** @typedef {{x: (feet: number) => number, y: (feet: number) => number}} Scales */

const WIDTH = 340;
const HEIGHT = 112;
const ROOM = { left: 34, right: 216, top: 24, bottom: HEIGHT - 18 };
const BODY = 7;
const LETTER = 5.6;
const WAVE = 12;
const LEAST_SPAN_FT = 20;

/**
 * @param {SideView} side
 * @param {Units} units
 */
export function sideView(side, units) {
  const { start, end, fall, direction } = side;
  const scales = scalesOf(side);
  const [from, to] = [start, end].map((point) => bodyAt(point, scales));
  const flown = spokenLength(distance(start, end), units);
  const under = side.ground.filter(({ from_ft }) => from_ft < end[0]).at(-1) ?? side.ground[0];
  // A fall straight after a flight up or down is drawn beside it.
  const fallX = to[0] + (direction === "away" ? 0 : 3.5 * BODY);
  /** @type {Point} */
  const rest = fall ? [fallX, scales.y(under.height_ft) - BODY] : to;
  const isSpike = direction === "down" && start[1] === end[1];
  const fallWords = fall && `Falls ${fall.distance}`;
  const words = [`Side view: ${flown} ${direction}`, fallWords, fall?.harm].filter(Boolean);
  return h(
    "figure",
    { class: "side-view" },
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": words.join(". ") },
      built(side, scales),
      ground(side, scales),
      arrow(isSpike ? [from[0], ROOM.top] : from, to, "flight"),
      fall && arrow([fallX, to[1]], rest, "drop"),
      svg("circle", { class: "thrown", r: BODY, transform: placedAt(from) }),
      svg("circle", { class: "rest", r: BODY, transform: placedAt(rest) }),
      side.impacts.map((each) => impact(each, direction, scales)),
      distance(start, end) > 0 && flightLabel(from, to, flown),
    ),
    fall && h("figcaption", {}, h("b", {}, fallWords), fall.harm),
  );
}

/**
 * @param {SideView} side
 * @returns {Scales}
 */
function scalesOf({ start, end, size_ft, ground, walls, ceiling_ft, direction }) {
  const along = [
    0,
    end[0],
    LEAST_SPAN_FT,
    ...ground.map(({ from_ft }) => from_ft),
    ...walls.map(({ at_ft }) => at_ft),
  ];
  const heights = [
    start[1],
    end[1],
    ...ground.map(({ height_ft }) => height_ft),
    ...walls.flatMap(({ top_ft }) => top_ft ?? []),
    ...(ceiling_ft === null ? [] : [ceiling_ft - size_ft]),
  ];
  const headroom = Math.max(...heights) - Math.min(...heights) < size_ft ? [end[1] + size_ft] : [];
  return {
    x: squeezed(along, direction === "away" ? ROOM.left : WIDTH / 3, ROOM.right),
    y: squeezed([...heights, ...headroom], ROOM.bottom, ROOM.top),
  };
}

/**
 * @param {Point} feet
 * @param {Scales} scales
 * @returns {Point}
 */
function bodyAt([along, height], { x, y }) {
  return [x(along), y(height) - BODY];
}

/**
 * @param {SideView} side
 * @param {Scales} scales
 */
function ground(side, { x, y }) {
  const edges = [-WAVE, ...side.ground.slice(1).map(({ from_ft }) => x(from_ft)), WIDTH + WAVE];
  return side.ground.map(({ height_ft, kind, name }, index) => {
    const [left, right] = [edges[index], edges[index + 1]];
    const waves = Math.ceil((right - left) / WAVE);
    const wave = (right - left) / waves;
    const surface = kind === "water" ? `q${wave / 2} 5 ${wave} 0`.repeat(waves) : `H${right}`;
    const [seenLeft, seenRight] = [Math.max(left, 0), Math.min(right, WIDTH)];
    return svg(
      "g",
      { class: classes("stretch", kind === "water" && kind) },
      svg("path", { d: `M${left} ${HEIGHT + 2}V${y(height_ft)}${surface}V${HEIGHT + 2}z` }),
      name &&
        name.length * LETTER < seenRight - seenLeft &&
        svg("text", { x: (seenLeft + seenRight) / 2, y: HEIGHT - 4 }, name),
    );
  });
}

/**
 * The walls and the ceiling.
 * @param {SideView} side
 * @param {Scales} scales
 */
function built({ walls, ceiling_ft, size_ft }, { x, y }) {
  const posts = walls.map(({ at_ft, top_ft, bottom_ft }) => {
    const [top, bottom] = [
      top_ft === null ? 0 : y(top_ft),
      bottom_ft === null ? HEIGHT : y(bottom_ft),
    ];
    return `M${x(at_ft)} ${top}V${bottom}`;
  });
  const ceiling = ceiling_ft === null ? "" : `M0 ${y(ceiling_ft - size_ft) - 2 * BODY}H${WIDTH}`;
  return svg("path", { class: "built", d: posts.join("") + ceiling });
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {string} kind
 */
function arrow(from, to, kind) {
  const tip = distance(from, to) - BODY;
  if (tip < BODY) return null;
  const neck = Math.max(0, tip - 11);
  return svg("path", {
    class: kind,
    d: `M0-1L${neck}-3V-7L${tip} 0L${neck} 7V3L0 1z`,
    transform: `${placedAt(from)} rotate(${degreesOf(from, to)})`,
  });
}

/**
 * @param {SideView["impacts"][number]} impact
 * @param {SideView["direction"]} direction
 * @param {Scales} scales
 */
function impact({ at, label, broke, rank }, direction, scales) {
  const [x, y] = bodyAt(at, scales);
  const [dx, dy] = { away: [1, 0], up: [0, -1], down: [0, 1] }[direction];
  return svg(
    "g",
    {
      class: classes("impact", broke && "broke"),
      transform: placedAt([x + dx * BODY, y + dy * BODY]),
    },
    svg("title", {}, label),
    svg("polygon", { points: star(9, 9.5, 6.5) }),
    svg("text", {}, rank ?? "!"),
  );
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {string} words
 */
function flightLabel(from, to, words) {
  const place =
    from[0] === to[0]
      ? { x: from[0] - 2 * BODY, y: (from[1] + to[1]) / 2 + 4, "text-anchor": "end" }
      : { x: (from[0] + to[0]) / 2, y: from[1] - 6, "text-anchor": "middle" };
  return svg("text", { class: "flown", ...place }, words);
}
