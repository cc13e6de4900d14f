// Walls on the map. Each kind has its own line, and not only its own colour.

/** @import { MapView, Point, Wall } from "../types.js" */
/** @import { Units } from "./lengths.js" */

import { topmostOf } from "../ground/outline.js";
import { classes, svg } from "../ui/dom.js";
import { spokenLength } from "./lengths.js";
import { segment } from "./shapes.js";

/** A wall that a standing figure could look over is drawn as a low one. */
const LOW_FT = 5;
const BESIDE_FT = 0.5;

/**
 * @param {MapView} board
 * @param {boolean} canOpen
 * @param {Units} units
 */
export function wallShapes({ walls, areas }, canOpen, units) {
  const topmost = topmostOf(areas);
  // A parapet stands on an edge, so the ground is looked for on both sides.
  const isLow = (/** @type {Wall} */ { from, to, top_ft }) =>
    typeof top_ft === "number" &&
    [-BESIDE_FT, BESIDE_FT].some((shift) => {
      /** @type {Point} */
      const beside = [(from[0] + to[0]) / 2 + shift, (from[1] + to[1]) / 2 + shift];
      return top_ft - (topmost(beside)?.height_ft ?? 0) <= LOW_FT;
    });
  return walls.map((wall) => wallShape(wall, { canOpen, units, isLow: isLow(wall) }));
}

/**
 * @param {Wall} wall
 * @param {{canOpen?: boolean, units?: Units, isLow?: boolean}} look
 */
export function wallShape(wall, { canOpen = false, units = "ft", isLow = false } = {}) {
  const { id, from, to, kind, open, name, material, thickness_in, top_ft } = wall;
  const top = typeof top_ft === "number" && `top at ${spokenLength(top_ft, units)}`;
  const make = material && `${thickness_in} in ${material}`;
  const title = [name ?? kind, make, top, open && "open"].filter(Boolean).join(", ");
  const isButton = canOpen && (kind === "door" || open);
  const props = {
    key: id,
    class: classes("wall", kind, open && "open", isLow && "low"),
    "data-wall": id,
    ...(isButton && { role: "button", tabindex: 0 }),
  };
  const strokes = ["grip", "edge", "core"].map((part) => segment(from, to, { class: part }));
  return svg("g", props, svg("title", {}, title), strokes);
}
