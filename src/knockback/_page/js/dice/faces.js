// People type what the dice show, and the API takes totals: 7 for "2d6+3" is sent as 10.

/** @import { PendingQuestion } from "../types.js" */
/** @import { Field } from "../ui/fields.js" */

import { ownField, signed } from "../ui/fields.js";

/**
 * A die, or with `options` a choice. `low` and `high` count the `modifier` in.
 * @typedef {Pick<PendingQuestion, "key" | "prompt" | "dice" | "low" | "high"> & Partial<PendingQuestion>} Question
 */

/** @typedef {{dice: string | null, low: number | null, high: number | null, modifier?: number}} Dice */

/**
 * A field for what the dice show.
 * @param {Dice} dice
 * @returns {Field}
 */
export function faceField({ low, high, modifier = 0 }) {
  const label = modifier ? `The dice show (we add the ${signed(modifier)})` : "The dice show";
  return ownField("face", label, "integer", {
    low: Number(low) - modifier,
    high: Number(high) - modifier,
  });
}

/**
 * @param {Dice} dice
 * @param {number} shown
 */
export function totalOf({ modifier = 0 }, shown) {
  return shown + modifier;
}
