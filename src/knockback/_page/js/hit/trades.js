// The ways to play a hit: each is one tap, with its longest throw on it.

/** @import { Way } from "../types.js" */
/** @import { Setup } from "./setup.js" */

import { h } from "../ui/dom.js";

/** @param {Setup} setup */
export function trades(setup) {
  const { answer, refusal } = setup.preview;
  const { option } = setup;
  if (!answer || !option || answer.options.length < 2) return null;
  const choose = (/** @type {number} */ index) => setup.set({ option: index });
  const direction = option.choices.direction ?? setup.draft.direction;
  const aiming = direction === "away" ? option.choices.aimed && "aimed" : direction;
  return h(
    "fieldset",
    { class: "trade", disabled: Boolean(refusal), "aria-label": "Trade" },
    tradeButtons(answer.options, option, choose),
    h(
      "p",
      { class: "bargain" },
      h("b", {}, `${option.label}: `),
      option.bargain,
      aiming && h("small", {}, ` ${aiming}: ${answer.aim_cost}`),
    ),
  );
}

/**
 * @param {Way[]} options
 * @param {Way} chosen
 * @param {(index: number) => unknown} choose
 */
export function tradeButtons(options, chosen, choose) {
  const buttons = options.map((option, index) => {
    const paths = option.prospects.flatMap((each) => each.paths.slice(-1));
    const distance = paths.sort((a, b) => b.travelled_ft - a.travelled_ft).at(0)?.distance;
    const radio = h("input", {
      type: "radio",
      name: "trade",
      checked: option === chosen,
      "aria-label": `${option.label}, ${distance ?? "nobody"}`,
      oninput: () => choose(index),
    });
    return h(
      "label",
      { title: option.label, class: option === chosen && "chosen" },
      radio,
      h("b", {}, option.short),
      h("small", {}, distance),
    );
  });
  return h("div", { class: "trades" }, buttons);
}
