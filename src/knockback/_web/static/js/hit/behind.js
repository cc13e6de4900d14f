// With no map, the GM says what is behind the target.

/** @import { Catalogue, Data } from "../types.js" */
/** @import { Form } from "../ui/form.js" */
/** @import { LineUp } from "./line-up.js" */

import { button, cross } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { ownField } from "../ui/fields.js";
import { withObstacle, withoutObstacle } from "./draft.js";

export const USUAL_WALL = { material: "stone", thickness_in: 12 };

/**
 * @param {Catalogue} catalogue
 * @param {number | null} feet what an empty distance means
 */
export function obstacleFields({ materials }, feet = null) {
  return [
    ownField("at_ft", "Feet behind", "number", { low: 0, default: feet }),
    ownField("material", "Material", "choice", { choices: materials }),
    ownField("thickness_in", "Inches thick", "number", { low: 0, default: 1 }),
  ];
}

/**
 * @param {LineUp} lineUp
 * @param {Form} form
 */
export function wallsBehind(lineUp, form) {
  const { obstacles } = lineUp.draft;
  const setter = (/** @type {number} */ index) => (/** @type {Data} */ values) =>
    lineUp.change((draft) => withObstacle(draft, index, values));
  const rows = obstacles.map((obstacle, index) =>
    h(
      "div",
      { class: "behind" },
      form.inputs(obstacleFields(lineUp.fight.catalogue, 0), obstacle, {
        set: setter(index),
        path: `obstacles[${index}].`,
      }),
      cross("Take this wall away", () => lineUp.change((draft) => withoutObstacle(draft, index))),
    ),
  );
  const add = () => setter(rows.length)({ ...USUAL_WALL, at_ft: 10 * (rows.length + 1) });
  return h("article", {}, rows, button("+ A wall behind the target", add, { class: "small" }));
}
