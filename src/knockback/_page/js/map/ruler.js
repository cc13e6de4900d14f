// How far a figure has been dragged.

/** @import { Stage } from "./stage.js" */

import { classes, svg } from "../ui/dom.js";
import { spokenLength } from "./lengths.js";
import { distance, placedAt, segment } from "./shapes.js";

/** @param {Stage} stage */
export function rulers({ view, carried }) {
  return view.combatants.map(({ id, at, size_ft }) => {
    const to = carried.get(id);
    if (!at || !to) return null;
    const [feet, { move_ft, leap_ft }] = [Math.round(distance(at, to)), view.status[id]];
    const isFar = feet > move_ft;
    const limit = move_ft ? `past one move of ${spokenLength(move_ft, view.units)}` : "cannot move";
    const words =
      spokenLength(feet, view.units) +
      (isFar ? `: ${limit}` : feet <= leap_ft && leap_ft ? ": within a leap" : "");
    return svg(
      "g",
      { key: id, class: classes("ruler", isFar && "far") },
      segment(at, to),
      svg("circle", { r: size_ft / 2, transform: placedAt(at) }),
      svg("text", { class: "label", x: to[0], y: to[1] - size_ft, dy: "-1em" }, words),
    );
  });
}
