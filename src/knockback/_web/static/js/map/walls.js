// Walls on the map. Each kind has its own line, and not only its own colour.

/** @import { Wall } from "../types.js" */

import { classes, svg } from "../ui/dom.js";
import { segment } from "./shapes.js";

/**
 * @param {Wall} wall
 * @param {boolean} canOpen
 */
export function wallShape({ id, from, to, kind, open, name, material, thickness_in }, canOpen) {
  const make = material && `${thickness_in} in ${material}`;
  const title = [name ?? kind, make, open && "open"].filter(Boolean).join(", ");
  const isButton = canOpen && (kind === "door" || open);
  const props = {
    key: id,
    class: classes("wall", kind, open && "open"),
    "data-wall": id,
    ...(isButton && { role: "button", tabindex: 0 }),
  };
  const strokes = ["grip", "edge", "core"].map((part) => segment(from, to, { class: part }));
  return svg("g", props, svg("title", {}, title), strokes);
}
