// A real die, given with one tap.

/** @import { Props } from "../ui/dom.js" */
/** @import { Dice } from "./faces.js" */

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";

const MOST_FACE_KEYS = 20;

/**
 * A key for each thing that the dice can show, if those are few.
 * @param {Dice} dice
 * @param {(total: number) => (event: Event) => unknown} give
 * @param {Props} props of each key
 */
export function faceKeys({ low, high, modifier = 0 }, give, props = {}) {
  if (low === null || high === null || high - low >= MOST_FACE_KEYS) return null;
  const keys = Array.from({ length: high - low + 1 }, (_, index) =>
    button(String(low + index - modifier), give(low + index), props),
  );
  return h("div", { class: "faces" }, keys);
}
