// A hit's choices: who may make which, and the heading of their fold.

/** @import { Data, GameEntry } from "../types.js" */
/** @import { Field } from "../ui/fields.js" */
/** @import { Setup } from "./setup.js" */

import { h } from "../ui/dom.js";

/**
 * @param {GameEntry} game
 * @param {boolean} rare those that are folded away, or the others
 */
export function gmsChoices({ choices, set_by_options, asked }, rare) {
  const elsewhere = [...set_by_options, ...asked];
  return choices.filter((field) => field.rare === rare && !elsewhere.includes(field.name));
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
