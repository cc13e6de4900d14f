// The heading of a hit's folded choices. What is folded away still counts, so the fold names it.

/** @import { Data } from "../types.js" */
/** @import { Field } from "../ui/fields.js" */

import { h } from "../ui/dom.js";

/**
 * @param {Field[]} fields
 * @param {Data} choices
 */
export function modifiersHeading(fields, choices) {
  const inForce = fields
    .filter(({ name, default: plain }) => name in choices && choices[name] !== plain)
    .map(({ name, label, kind }) => {
      const value = choices[name];
      return kind !== "flag" ? `${label} ${value}` : value ? label : `No ${label.toLowerCase()}`;
    });
  return ["Modifiers", h("small", {}, inForce.join(", "))];
}
