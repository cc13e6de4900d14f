// A hit's choices: who may make which, and the fold that holds them.

/** @import { Data, GameEntry } from "../types.js" */
/** @import { Field } from "../ui/fields.js" */
/** @import { Setup } from "./setup.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Form } from "../ui/form.js" */

import { fold } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { aimControls } from "./aim.js";
import { isThrow } from "./draft.js";

/**
 * @param {GameEntry} game
 * @param {boolean} [rare] only those that are folded away, or only the others
 */
export function gmsChoices({ choices, set_by_options, asked }, rare) {
  const elsewhere = [...set_by_options, ...asked];
  const own = choices.filter(({ name }) => !elsewhere.includes(name));
  return rare === undefined ? own : own.filter((field) => field.rare === rare);
}

/** @param {GameEntry} game */
export function playersChoices({ choices, players_choose, set_by_options }) {
  return choices.filter(
    ({ name }) => players_choose.includes(name) && !set_by_options.includes(name),
  );
}

/**
 * What is folded away still counts, so the fold names it.
 * @param {Field[]} fields
 * @param {Data} choices
 */
export function modifiersHeading(fields, choices) {
  const inForce = fields
    .filter(({ name, default: plain }) => name in choices && choices[name] !== plain)
    .map(({ name, label, kind, labels }) => {
      const value = labels[choices[name]] ?? choices[name];
      return kind !== "flag" ? `${label} ${value}` : value ? label : `No ${label.toLowerCase()}`;
    });
  return ["Modifiers", h("small", {}, inForce.join(", "))];
}

/**
 * Why the choices are more than the sheet allows, if they are.
 * @param {Setup} setup
 */
export function overreach({ preview }) {
  const words = preview.answer?.overreach;
  return words && h("p", { class: "problem overreach", role: "alert" }, words);
}

/**
 * @param {Setup} setup
 * @param {Form} form
 * @param {Field[]} fields
 * @param {Child} more
 */
export function modifiersFold(setup, form, fields, more = null) {
  const { draft, choose } = setup;
  const aim = !isThrow(draft) && !draft.alongWith.length && aimControls(setup);
  const parts = [aim, form.inputs(fields, draft.choices, { set: choose }), more];
  return parts.some(Boolean) && fold(modifiersHeading(fields, draft.choices), parts);
}
