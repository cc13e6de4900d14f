// Inputs made from descriptions of fields, with a refusal shown beside the field that it blames.

/** @import { Refusal } from "../server/api.js" */
/** @import { Data, Field, Units } from "../types.js" */
/** @import { Child, Props } from "./dom.js" */

import { fold, menu, tick, unfold } from "./controls.js";
import { classes, h } from "./dom.js";
import { capitalised, inUnits, shownValue, typedValue } from "./fields.js";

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
   */
  inputs(fields, values, binding = {}) {
    const { explained } = binding;
    const ordered = explained ? fields : fields.toSorted((a, b) => +isTick(a) - +isTick(b));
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
    const words = this.refusal?.worded(this.#blamedLabel);
    return words && h("p", { class: "problem", role: "alert" }, words, offer);
  }

  /**
   * @param {Field} field
   * @param {Data} values
   * @param {Binding} binding
   */
  #row(field, values, { set, path = "", explained, onLeaving }) {
    const { name, kind, help } = field;
    const write = set ?? ((/** @type {Data} */ changes) => Object.assign(values, changes));
    const value = name in values ? values[name] : field.default;
    const input = control(field, value, (next) => write({ [name]: next }), onLeaving);
    const label = h(kind === "choices" ? "legend" : "span", {}, field.label);
    const parts = kind === "flag" ? [input, label] : [label, input];
    const props = { key: name, class: `field ${kind}`, title: explained ? null : help || null };
    return h(
      kind === "choices" ? "fieldset" : "label",
      props,
      parts,
      explained && h("small", {}, help),
      this.blame(path + name, field.label),
    );
  }
}

/** @param {Field} field */
function isTick({ kind }) {
  return kind === "flag" || kind === "choices";
}

/**
 * @param {Field} field
 * @param {any} value
 * @param {(value: any) => unknown} set
 */
function control(field, value, set, onLeaving = false) {
  const { kind, choices, labels, nullable } = field;
  if (kind === "flag") return tick(Boolean(value), set);
  if (kind === "choices") return ticks(choices, value ?? [], set);
  if (kind !== "choice") return box(field, value, set, { onLeaving });
  const options = choices.map((each) => [each, labels?.[each] ?? capitalised(each)]);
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
    step: kind === "number" ? "any" : null,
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
 * @param {string[]} choices
 * @param {string[]} chosen
 * @param {(chosen: string[]) => unknown} set
 */
function ticks(choices, chosen, set) {
  const boxes = choices.map((choice) => {
    const others = chosen.filter((each) => each !== choice);
    const input = tick(chosen.includes(choice), (on) => set(on ? [...others, choice] : others));
    return h("label", {}, input, capitalised(choice));
  });
  return h("div", {}, boxes);
}

/**
 * A form element that is never sent by the browser itself.
 * @param {Props} props
 * @param {() => unknown} onSubmit runs once every field in it is valid
 * @param {Child[]} children
 */
export function formElement(props, onSubmit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    return onSubmit();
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
