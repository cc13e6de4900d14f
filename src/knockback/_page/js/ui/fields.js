// What a form's fields mean, apart from how they are drawn.

/** @import { Data, Description } from "../types.js" */
/** @import { Units } from "../map/lengths.js" */

/**
 * @typedef {object} Additions
 * @property {boolean} [required]
 * @property {number} [factor] what is shown, for each unit that is sent
 */
/** @typedef {Description & Additions} Field */

const MOST_STEPS = 10;

// The API speaks feet and inches, and a length's name says which.
const IN_FEET = /_ft$|^feet_/;
const METRIC = [
  { names: IN_FEET, factor: 0.3048, words: { Feet: "Metres", feet: "metres", ft: "m" } },
  { names: /_in$/, factor: 2.54, words: { Inches: "Centimetres", inches: "cm", "(in)": "(cm)" } },
];

/**
 * A field that the server does not describe.
 * @param {string} name
 * @param {string} label
 * @param {Field["kind"]} kind
 * @param {Partial<Field>} more
 * @returns {Field}
 */
export function ownField(name, label, kind, more = {}) {
  const limits = { low: null, high: null, choices: [], nullable: false, default: null };
  const unused = { short: [], replaces: null, counter: false, labels: {}, parts: [] };
  return { name, label, kind, help: "", role: "both", rare: false, ...limits, ...unused, ...more };
}

/**
 * The one field of this name, or none if the game has no such thing.
 * @param {Field[]} fields
 * @param {string} name
 */
export function named(fields, name) {
  return fields.filter((field) => field.name === name);
}

/** @param {Field} field */
export function isInFeet({ name }) {
  return IN_FEET.test(name);
}

/**
 * The field as a table with these units reads it.
 * @param {Field} field
 * @param {Units} units
 * @returns {Field}
 */
export function inUnits(field, units) {
  const metric = units === "m" && METRIC.find(({ names }) => names.test(field.name));
  if (!metric) return field;
  const reworded = (/** @type {string} */ text) =>
    Object.entries(metric.words).reduce(
      (words, [old, word]) =>
        words.replace(new RegExp(`(?<!\\w)${old.replace(/[()]/g, "\\$&")}(?!\\w)`), word),
      text,
    );
  return {
    ...field,
    label: reworded(field.label),
    help: reworded(field.help),
    factor: metric.factor,
  };
}

/**
 * @param {Field} field
 * @param {any} value
 */
export function shownValue({ factor }, value) {
  return factor && typeof value === "number" ? +(value * factor).toFixed(3) : value;
}

/**
 * An empty box means the default, which its placeholder shows.
 * @param {Field} field
 * @param {string} typed
 */
export function typedValue({ kind, factor, default: usual }, typed) {
  const text = typed.trim();
  if (text === "") return usual;
  if (factor) return +(Number(text) / factor).toFixed(kind === "integer" ? 0 : 4);
  const isNumber = kind === "integer" || kind === "number";
  return isNumber || (kind === "dice" && /^[+-]?\d+$/.test(text)) ? Number(text) : text;
}

/**
 * Whether it starts somewhere, and has so few values that stepping beats typing.
 * @param {Field} field
 */
export function isStepped({ kind, low, high, default: usual }) {
  return (
    kind === "integer" && usual !== null && (high ?? Infinity) - (low ?? -Infinity) <= MOST_STEPS
  );
}

/**
 * A new value that is made of parts. A choice that must be made starts on its first.
 * @param {Field[]} parts
 * @returns {Data}
 */
export function blankOf(parts) {
  const open = parts.filter((part) => part.kind === "choice" && isNeeded(part));
  return Object.fromEntries(open.map(({ name, choices }) => [name, choices[0]]));
}

/** @param {Field} part */
export function isNeeded({ nullable, default: usual }) {
  return !nullable && usual === null;
}

/**
 * What a user changed. Sending no more leaves alone whatever someone else did meanwhile.
 * @param {Data} opened
 * @param {Data} now
 * @returns {Data}
 */
export function changesBetween(opened, now) {
  const differs = (/** @type {[string, any]} */ [name, value]) =>
    JSON.stringify(value) !== JSON.stringify(opened[name]);
  return Object.fromEntries(Object.entries(now).filter(differs));
}

/**
 * A copy with these items, or none, in one item's place. An old TV has no `toSpliced`.
 * @template Item
 * @param {Item[]} list
 * @param {number} index
 * @param {Item[]} items
 */
export function replaced(list, index, ...items) {
  return [...list.slice(0, index), ...items, ...list.slice(index + 1)];
}

/** @param {Data} values */
export function isEmpty(values) {
  return Object.keys(values).length === 0;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} number */
export function signed(number) {
  return number > 0 ? `+${number}` : String(number);
}
