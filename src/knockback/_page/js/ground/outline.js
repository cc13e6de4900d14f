// An area's corners, as they are drawn and labelled. This places ink, and is no rule.

/** @import { Point } from "../types.js" */

const HAIR_FT = 0.001;

/**
 * @param {Point} from
 * @param {Point} to the opposite corner
 * @returns {Point[]}
 */
export function rectangle(from, to) {
  return [from, [to[0], from[1]], to, [from[0], to[1]]];
}

/**
 * The top left and the bottom right of the box round some points.
 * @param {Point[]} points
 * @returns {[Point, Point]}
 */
export function boundsOf(points, margin = 0) {
  /** @type {(pick: (a: number, b: number) => number, shift: number) => Point} */
  const corner = (pick, shift) => {
    const [x, y] = points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])]);
    return [x + shift, y + shift];
  };
  return [corner(Math.min, -margin), corner(Math.max, margin)];
}

/**
 * The widest stretch of the level line at `y` that is inside, between `left` and `right`.
 * @param {Point[]} points
 * @param {number} y
 * @param {number} left
 * @param {number} right
 * @returns {[number, number] | undefined}
 */
export function widestSpan(points, y, left, right) {
  const crossings = points.flatMap(([x1, y1], index) => {
    const [x2, y2] = points[(index + 1) % points.length];
    return y1 > y === y2 > y ? [] : [x1 + ((x2 - x1) * (y - y1)) / (y2 - y1)];
  });
  const ends = crossings.map((x) => Math.min(right, Math.max(left, x))).sort((a, b) => a - b);
  /** @type {[number, number][]} */
  const spans = ends.flatMap((x, index) => (index % 2 ? [[ends[index - 1], x]] : []));
  return spans.filter(([a, b]) => a < b).sort((a, b) => b[1] - b[0] - (a[1] - a[0]))[0];
}

/**
 * As an SVG path's data.
 * @param {Point[]} points
 */
export function closedPath(points) {
  return `M${points.join(" ")}z`;
}

/**
 * Finds the area that is drawn on top at a point, among the first `count`.
 * @template {{points: Point[]}} Shape
 * @param {Shape[]} areas
 * @returns {(point: Point, count?: number) => Shape | undefined}
 */
export function topmostOf(areas) {
  const bounds = areas.map(({ points }) => boundsOf(points));
  return ([x, y], count = areas.length) => {
    for (let index = count - 1; index >= 0; index--) {
      const [[left, top], [right, bottom]] = bounds[index];
      const isNear = left <= x && x <= right && top <= y && y <= bottom;
      if (isNear && widestSpan(areas[index].points, y, x, x + HAIR_FT)) return areas[index];
    }
  };
}
