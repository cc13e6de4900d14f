// Controls for values that are lists. Each change makes a new list.

/** @import { Data } from "../types.js" */
/** @import { Props } from "./dom.js" */

import { button, cross, menu, row, smallButton, unfold } from "./controls.js";
import { h } from "./dom.js";
import { capitalised, replaced } from "./fields.js";

const MOST_LISTS = 3;

/** @type {WeakMap<Data, string[][]>} the rows as typed, since half a row is no part of a value */
const typedRows = new WeakMap();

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
  return row(chips, menu(options, "", add, { "aria-label": label }));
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
    const all = replaced(shown, index, chosen);
    return set(all.slice(0, all.map((list) => list.length > 0).lastIndexOf(true) + 1));
  };
  const rows = shown.map((list, index) =>
    h("li", {}, picker(`${label} ${index + 1}`, choices, list, setter(index))),
  );
  return h("ol", { class: "pickers" }, rows);
}

/**
 * @param {Data[]} reminders
 * @param {(reminders: Data[]) => unknown} set
 */
export function reminderList(reminders, set) {
  const rows = reminders.map((reminder, index) => {
    /** @type {(event: Event, input: HTMLInputElement) => unknown} */
    const oninput = (_, { value }) => set(replaced(reminders, index, { ...reminder, text: value }));
    return row(
      h("input", { value: reminder.text, "aria-label": "Reminder", oninput }),
      cross("Remove this reminder", () => set(replaced(reminders, index))),
    );
  });
  const add = () => set([...reminders, { text: "", when_targeted: true }]);
  return h("div", { class: "rows" }, rows, smallButton("+ Reminder", add));
}

/**
 * @param {string} label
 * @param {string[]} texts
 * @param {(texts: string[]) => unknown} set
 */
export function textList(label, texts, set) {
  /** @type {(event: Event, box: HTMLTextAreaElement) => unknown} */
  const oninput = (_, { value }) => set(value.split("\n").flatMap((line) => line.trim() || []));
  const props = { "aria-label": label, placeholder: "One to a line", rows: 3, oninput };
  return h("textarea", { ...props, value: texts.join("\n") });
}

/**
 * Names, in lower case, each with a whole number.
 * @param {string} label
 * @param {Record<string, number>} totals
 * @param {(totals: Record<string, number>) => unknown} set
 */
export function totalList(label, totals, set) {
  const rows = typedRows.get(totals) ?? Object.entries(totals).map((cells) => cells.map(String));
  const keyOf = (/** @type {string[]} */ [name]) => name.trim().toLowerCase();
  const setRows = (/** @type {string[][]} */ next) => {
    const value = Object.fromEntries(
      next.filter(keyOf).map((cells) => [keyOf(cells), Number(cells[1])]),
    );
    typedRows.set(value, next);
    return set(value);
  };
  const lines = rows.map((cells, index) => {
    const cell = (/** @type {number} */ column, /** @type {Props} */ props) => {
      /** @type {(event: Event, input: HTMLInputElement) => unknown} */
      const oninput = (_, { value }) =>
        setRows(replaced(rows, index, replaced(cells, column, value)));
      const oninvalid = (/** @type {Event} */ _, /** @type {Element} */ input) => unfold(input);
      return h("input", {
        value: cells[column],
        required: cells.some(Boolean),
        oninput,
        oninvalid,
        ...props,
      });
    };
    const isRepeat = keyOf(cells) && rows.map(keyOf).indexOf(keyOf(cells)) < index;
    const drawn = (/** @type {HTMLInputElement} */ input) =>
      input.setCustomValidity(isRepeat ? "That is listed already." : "");
    return row(
      cell(0, { "aria-label": `${label}: name`, placeholder: "Name", drawn }),
      cell(1, { "aria-label": `${label}: total`, placeholder: "Total", type: "number" }),
      cross(`Remove ${cells[0] || "this row"}`, () =>
        setRows(rows.filter((each) => each !== cells)),
      ),
    );
  });
  const add = () => setRows([...rows, ["", ""]]);
  return h("div", { class: "rows" }, lines, smallButton("+ Add", add, `Add to ${label}`));
}
