// Controls for values that are lists. Each change makes a new list.

/** @import { Data } from "../types.js" */

import { button, cross, menu } from "./controls.js";
import { h } from "./dom.js";
import { capitalised } from "./fields.js";

const MOST_LISTS = 3;

/**
 * Those that are chosen as chips, and the rest in a menu.
 * @param {string} label
 * @param {string[]} choices
 * @param {string[]} chosen
 * @param {(chosen: string[]) => unknown} set
 */
export function picker(label, choices, chosen, set) {
  const chips = chosen.map((choice) =>
    button(`${choice} ×`, () => set(chosen.filter((each) => each !== choice)), {
      class: "chip",
      "aria-label": `Remove ${choice}`,
    }),
  );
  const rest = choices.filter((each) => !chosen.includes(each));
  const options = [["", "Add…"], ...rest.map((each) => [each, capitalised(each)])];
  const add = (/** @type {string} */ choice) => choice && set([...chosen, choice]);
  return h("div", { class: "row" }, chips, menu(options, "", add, { "aria-label": label }));
}

/**
 * Numbered pickers. An empty one follows the last, and those left empty at the end are dropped.
 * @param {string} label
 * @param {string[]} choices
 * @param {string[][]} lists
 * @param {(lists: string[][]) => unknown} set
 */
export function pickers(label, choices, lists, set) {
  const shown = [...lists, []].slice(0, MOST_LISTS);
  const setter = (/** @type {number} */ index) => (/** @type {string[]} */ chosen) => {
    const all = shown.with(index, chosen);
    return set(all.slice(0, all.findLastIndex((list) => list.length > 0) + 1));
  };
  const rows = shown.map((list, index) =>
    h("li", {}, picker(`${label} ${index + 1}`, choices, list, setter(index))),
  );
  return h("ol", { class: "pickers" }, rows);
}

/**
 * A sheet's reminders. Those that only time a condition go with that condition, and are not listed.
 * @param {Data[]} reminders
 * @param {(reminders: Data[]) => unknown} set
 */
export function reminderList(reminders, set) {
  const rows = reminders.map((reminder, index) => {
    /** @type {(event: Event, input: HTMLInputElement) => unknown} */
    const oninput = (_, { value }) => set(reminders.with(index, { ...reminder, text: value }));
    return (
      !reminder.imposes &&
      h(
        "div",
        { class: "row" },
        h("input", { value: reminder.text, "aria-label": "Reminder", oninput }),
        cross("Remove this reminder", () => set(reminders.toSpliced(index, 1))),
      )
    );
  });
  const add = () => set([...reminders, { text: "", when_targeted: true }]);
  return h("div", { class: "reminders" }, rows, button("+ Reminder", add, { class: "small" }));
}
