// Where a pen lands, and the lines that its strokes make. This places a pen, and is no rule.

/** @import { MapView, Point } from "../types.js" */

import { rectangle } from "../ground/outline.js";

/** @typedef {{from: Point, to: Point}} Line */

/**
 * On half squares, or to a tenth of a foot when `isFree` or with no grid.
 * @param {Point} point
 * @param {MapView} board
 * @param {boolean} isFree
 * @returns {Point}
 */
export function onGrid([x, y], { snap, grid_ft }, isFree) {
  const step = snap && !isFree ? grid_ft / 2 : 0.1;
  const round = (/** @type {number} */ at) => +(Math.round(at / step) * step).toFixed(3);
  return [round(x), round(y)];
}

/**
 * The nearest end of a wall within `reach`, so that rooms close even off the grid.
 * @param {Point} point
 * @param {Line[]} walls
 * @param {number} reach
 */
export function endNear([x, y], walls, reach) {
  const gap = (/** @type {Point} */ end) => Math.hypot(end[0] - x, end[1] - y);
  const ends = walls.flatMap(({ from, to }) => [from, to]).filter((end) => gap(end) <= reach);
  return ends.sort((a, b) => gap(a) - gap(b)).at(0);
}

/**
 * One line, or the four sides of a room with these corners. None has no length.
 * @param {Point} from
 * @param {Point} to
 * @param {boolean} isRoom
 * @returns {Line[]}
 */
export function stroke(from, to, isRoom) {
  if (isSame(from, to)) return [];
  if (!isRoom || from[0] === to[0] || from[1] === to[1]) return [{ from, to }];
  const corners = rectangle(from, to);
  return corners.map((corner, index) => ({ from: corner, to: corners[(index + 1) % 4] }));
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function isSame(a, b) {
  return a[0] === b[0] && a[1] === b[1];
}
