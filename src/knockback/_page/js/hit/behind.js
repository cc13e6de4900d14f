// With no map, the GM says what is behind the target.

/** @import { Catalogue, Data } from "../types.js" */
/** @import { Form } from "../ui/form.js" */
/** @import { LineUp } from "./line-up.js" */

import { cross, fold, smallButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { named, ownField } from "../ui/fields.js";
import { beyondFields } from "./beyond.js";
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
export function behindTarget(lineUp, form) {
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
  const adding = smallButton("+ A wall behind the target", add);
  return h("article", {}, rows, adding, heights(lineUp, form));
}

/**
 * The ground is for this hit alone. An altitude is the target's own, and stays on its sheet.
 * @param {LineUp} lineUp
 * @param {Form} form
 */
function heights(lineUp, form) {
  const { draft, fight } = lineUp;
  const set = (/** @type {Data} */ values) =>
    lineUp.change((old) => ({ ...old, beyond: { ...old.beyond, ...values } }));
  const target = draft.targets.length === 1 && !draft.editing && fight.combatant(draft.targets[0]);
  const altitude =
    target &&
    form.inputs(named(fight.game.character, "altitude_ft"), target, {
      set: (changes) => fight.act({ do: "edit", who: target.id, changes }),
      onLeaving: true,
    });
  const ground = form.inputs(beyondFields(draft.beyond), draft.beyond, { set });
  return fold("A ledge, water or altitude", h("div", { class: "fields" }, ground, altitude));
}
