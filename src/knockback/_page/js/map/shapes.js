// Small pieces of drawing.

/** @import { Props } from "../ui/dom.js" */
/** @import { Point } from "../types.js" */

import { svg } from "../ui/dom.js";

/** @param {Point} point */
export function placedAt([x, y]) {
  return `translate(${x} ${y})`;
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {Props} props
 */
export function segment([x1, y1], [x2, y2], props = {}) {
  return svg("line", { x1, y1, x2, y2, ...props });
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(b[0] - a[0], b[1] - a[1]);
}

/**
 * @param {Point} from
 * @param {Point} to
 */
export function degreesOf(from, to) {
  return (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
}

/**
 * The points of a star, a little uneven if `ragged`.
 * @param {number} spikes
 * @param {number} outer
 * @param {number} inner
 */
export function star(spikes, outer, inner, ragged = 0) {
  const corners = Array.from({ length: spikes * 2 }, (_, index) => {
    const radius = index % 2 ? inner : outer * (1 + ragged * Math.sin(index * 2.3));
    const angle = (index * Math.PI) / spikes;
    return `${(radius * Math.sin(angle)).toFixed(2)},${(-radius * Math.cos(angle)).toFixed(2)}`;
  });
  return corners.join(" ");
}
