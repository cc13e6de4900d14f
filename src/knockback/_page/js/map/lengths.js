// Lengths that the page measures for itself, in the table's units.

/** @import { View } from "../types.js" */

import { inUnits, ownField, shownValue } from "../ui/fields.js";

/** @typedef {View["units"]} Units */

export const METRES = ownField("metres", "Metres", "flag", {
  help: "Lengths are asked for in metres, and new rulings give them so.",
});

const LENGTH = ownField("length_ft", "ft", "number");

/**
 * @param {number} feet
 * @param {Units} units
 */
export function spokenLength(feet, units) {
  const field = inUnits(LENGTH, units);
  const amount = shownValue(field, feet);
  const maximumFractionDigits = Math.abs(amount) < 100 ? 1 : 0;
  return `${amount.toLocaleString("en", { maximumFractionDigits })} ${field.label}`;
}

/**
 * Above or below the usual ground.
 * @param {number} feet
 * @param {Units} units
 */
export function spokenHeight(feet, units) {
  return `${feet < 0 ? "▼" : "▲"} ${spokenLength(Math.abs(feet), units)}`;
}
