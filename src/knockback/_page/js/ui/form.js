// Inputs made from descriptions of fields, with a refusal shown beside the field that it blames.

/** @import { Data } from "../types.js" */
/** @import { Units } from "../map/lengths.js" */
/** @import { Field } from "./fields.js" */
/** @import { Child, Props } from "./dom.js" */
/** @import { Refusal } from "../server/refusal.js" */

import { labelsSeen } from "../server/refusal.js";
import { fold, menu, problem, stepper, tick, tickBox, unfold } from "./controls.js";
import { classes, h } from "./dom.js";
import {
  blankOf,
  capitalised,
  inUnits,
  isNeeded,
  isStepped,
  shownValue,
  typedValue,
} from "./fields.js";
import { picker, pickers, reminderList, textList, totalList } from "./lists.js";

/**
 * @typedef {object} Binding
 * @property {(changes: Data) => unknown} [set] by default, `values` is written to
 * @property {string} [path] of `values` in the request, such as "attacks[0]."
 * @property {boolean} [explained] with each field's help under it
 * @property {boolean} [onLeaving] set when a box is left, instead of at each key
 */

/** One drawing of a form. Make a new one each time, and ask for its `problem` last. */
export class Form {
  /** @type {string | null} */
  #blamedLabel = null;

  /**
   * @param {Refusal | null} refusal
   * @param {Units} units
   */
  constructor(refusal = null, units = "ft") {
    this.refusal = refusal;
    this.units = units;
  }

  /**
   * What is left alone is not set.
   * @param {Field[]} fields
   * @param {Data} values
   * @param {Binding} binding
   * @returns {Child}
   */
  inputs(fields, values, binding = {}) {
    const { explained } = binding;
    const ordered = explained ? fields : [...fields].sort((a, b) => placeOf(a) - placeOf(b));
    const rows = ordered.map((each) => this.#row(inUnits(each, this.units), values, binding));
    return (
      rows.length > 0 && h("div", { class: classes("fields", explained && "explained") }, rows)
    );
  }

  /**
   * The usual fields, with the rare ones folded away under `more`.
   * @param {Field[]} fields
   * @param {Data} values
   * @param {string} more
   * @param {Binding} [binding]
   */
  short(fields, values, more, binding) {
    const [usual, rare] = [false, true].map((is) => fields.filter((field) => field.rare === is));
    return [
      this.inputs(usual, values, binding),
      rare.length > 0 && fold(more, this.inputs(rare, values, binding)),
    ];
  }

  /**
   * The refusal, if it is about the field at this path.
   * @param {string} path
   * @param {string} label
   */
  blame(path, label) {
    if (!this.refusal?.blames(path)) return null;
    this.#blamedLabel = label;
    return h("small", { class: "blame", appear: unfold }, this.refusal.worded(label));
  }

  /** @param {Child} offer a way out of it */
  problem(offer = null) {
    return problem(this.refusal?.worded(this.#blamedLabel), offer);
  }

  /**
   * @param {Field} field
   * @param {Data} values
   * @param {Binding} binding
   */
  #row(field, values, { set, path = "", explained, onLeaving }) {
    const { name, kind, help } = field;
    labelsSeen.set(name, field.label);
    const write = set ?? ((/** @type {Data} */ changes) => Object.assign(values, changes));
    const value = name in values ? values[name] : field.default;
    const put = (/** @type {any} */ next) => write({ [name]: next });
    const props = { key: name, class: `field ${kind}`, title: explained ? null : help || null };
    const notes = [explained && h("small", {}, help), this.blame(path + name, field.label)];
    if (field.parts?.length)
      return h("fieldset", props, this.#parts(field, value, put, `${path}${name}.`), notes);
    const input = control(field, value, put, onLeaving);
    if (isWide(field)) return h("fieldset", props, h("legend", {}, field.label), input, notes);
    const label = h("span", {}, field.label);
    const parts = kind === "flag" ? [input, label] : [label, input];
    // A click on a label would press the stepper's first button.
    return h(isStepped(field) ? "div" : "label", props, parts, notes);
  }

  /**
   * A tick for whether there is such a thing, and then what it is made of.
   * @param {Field} field
   * @param {Data | null} value
   * @param {(value: Data | null) => unknown} put
   * @param {string} path
   */
  #parts({ label, parts = [] }, value, put, path) {
    const has = tickBox(label, Boolean(value), (on) => put(on ? blankOf(parts) : null));
    const fields = parts.map((part) => ({ ...part, required: isNeeded(part) }));
    const set = (/** @type {Data} */ changes) => put({ ...value, ...changes });
    return [h("legend", {}, has), value && this.inputs(fields, value, { set, path })];
  }
}

/** @param {Field} field */
function isWide({ kind }) {
  return ["choices", "choice_lists", "spelled"].includes(kind);
}

/**
 * Boxes come first, then ticks, then whatever needs a whole line.
 * @param {Field} field
 */
function placeOf(field) {
  return isWide(field) ? 2 : +(field.kind === "flag");
}

/**
 * @param {Field} field
 * @param {any} value
 * @param {(value: any) => unknown} set
 */
function control(field, value, set, onLeaving = false) {
  const { kind, label, choices, labels, nullable, low, high } = field;
  if (kind === "flag") return tick(Boolean(value), set);
  if (kind === "choices") return picker(label, choices, value ?? [], set);
  if (kind === "choice_lists") return pickers(label, choices, value ?? [], set);
  if (field.name === "reminders") return reminderList(value ?? [], set);
  if (kind === "spelled")
    return (Array.isArray(field.default) ? textList : totalList)(label, value, set);
  if (isStepped(field))
    return stepper(label, value, (by) => set(Math.min(Math.max(value + by, low ?? 0), high ?? 0)));
  if (kind !== "choice") return box(field, value, set, { onLeaving });
  const options = choices.map((each) => [each, labels[each] ?? capitalised(each)]);
  const none = nullable ? [["", "–"]] : [];
  return menu([...none, ...options], value ?? "", (chosen) => set(chosen || null));
}

/**
 * A box to type in.
 * @param {Field} field
 * @param {any} value
 * @param {(value: any) => unknown} set
 * @param {Props} more its own props, and `onLeaving`
 */
export function box(field, value, set, { onLeaving, ...props } = {}) {
  const { kind, low, high } = field;
  /** @type {(event: Event, input: HTMLInputElement) => unknown} */
  const read = (_, input) =>
    (!onLeaving || input.reportValidity()) && set(typedValue(field, input.value));
  const limits = (kind === "integer" || kind === "number") && {
    type: "number",
    step: kind === "number" || field.factor ? "any" : null,
    min: shownValue(field, low),
    max: shownValue(field, high),
  };
  return h("input", {
    ...limits,
    value: shownValue(field, value),
    placeholder: shownValue(field, field.default) ?? "–",
    required: field.required,
    autocomplete: "off",
    [onLeaving ? "onchange" : "oninput"]: read,
    // The browser cannot point at a field in a closed fold.
    oninvalid: (/** @type {Event} */ _, /** @type {Element} */ input) => unfold(input),
    ...props,
  });
}

/**
 * A form element that is never sent by the browser itself.
 * @param {Props} props `onsubmit` runs once every field in it is valid. With none, Enter in a box
 *   does nothing, and so rolls or approves nothing
 * @param {Child[]} children
 */
export function formElement(props, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    return props.onsubmit?.();
  };
  return h("form", { ...props, onsubmit }, ...children);
}

/**
 * Whether the form that an event happened in is valid. If not, the browser points at the fault.
 * @param {Event} event
 */
export function isValid({ target }) {
  return (target instanceof Element && target.closest("form")?.reportValidity()) !== false;
}
