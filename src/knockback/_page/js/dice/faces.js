// People type what the dice show, and the API takes totals: 7 for "2d6+3" is sent as 10.

/** @import { Field } from "../types.js" */

import { ownField } from "../ui/fields.js";

/** @typedef {{dice: string | null, low: number, high: number, modifier?: number}} Dice */

/**
 * A field for what the dice show.
 * @param {Dice} dice
 * @param {string} label
 * @returns {Field}
 */
export function faceField({ low, high, modifier = 0 }, label) {
  return ownField("face", label, "integer", { low: low - modifier, high: high - modifier });
}

/**
 * @param {Dice} dice
 * @param {number} shown
 */
export function totalOf({ modifier = 0 }, shown) {
  return shown + modifier;
}

/** @param {Dice} dice */
export function showsLabel({ modifier }) {
  return modifier
    ? `The dice show (we add the ${modifier > 0 ? "+" : ""}${modifier})`
    : "The dice show";
}
