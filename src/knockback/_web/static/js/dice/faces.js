// People type what the dice show, and the API takes totals: 7 for "2d6+3" is sent as 10.

/** @import { Field } from "../types.js" */

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { ownField } from "../ui/fields.js";

const MOST_FACE_KEYS = 20;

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

/**
 * A key for each thing that the dice can show, if those are few.
 * @param {Dice} dice
 * @param {(total: number) => (event: Event) => unknown} give
 * @param {import("../ui/dom.js").Props} props of each key
 */
export function faceKeys({ low, high, modifier = 0 }, give, props = {}) {
  if (high - low >= MOST_FACE_KEYS) return null;
  const keys = Array.from({ length: high - low + 1 }, (_, index) =>
    button(String(low + index - modifier), give(low + index), props),
  );
  return h("div", { class: "faces" }, keys);
}

/** @param {Dice} dice */
export function showsLabel({ modifier }) {
  return modifier
    ? `The dice show (we add the ${modifier > 0 ? "+" : ""}${modifier})`
    : "The dice show";
}
