// What panels and dialogs are made of: buttons, folds, ticks, menus, rows and notes.

/** @import { Child, Props } from "./dom.js" */

import { h } from "./dom.js";

const DOUBLE_TAP_MS = 400;
const FINGER_PIXELS = 40;

/** @type {MouseEvent | null} the last press of a button by a finger */
let lastTap = null;
let isFinger = false;
addEventListener("pointerdown", ({ pointerType }) => (isFinger = pointerType === "touch"), true);

/**
 * The second half of a double click or tap, even if another button has come under it. Not every
 * phone counts taps.
 * @param {MouseEvent} event
 */
function isRepeat(event) {
  if (!isFinger || !event.detail) return event.detail > 1;
  const first = lastTap;
  const isSecond =
    first &&
    event.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < FINGER_PIXELS;
  if (!isSecond) lastTap = event;
  return isSecond || event.detail > 1;
}

/**
 * A double click counts once. If `onPress` gives a promise, the button looks busy until that is
 * settled, and takes no more presses.
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onPress
 * @param {Props} props
 */
export function button(label, onPress, props = {}) {
  /** @type {(event: MouseEvent, element: Element) => unknown} */
  const onclick = (event, element) => {
    if (isRepeat(event) || element.hasAttribute("aria-busy")) return;
    const result = onPress(event);
    if (!(result instanceof Promise)) return;
    element.setAttribute("aria-busy", "true");
    return result.finally(() => element.removeAttribute("aria-busy"));
  };
  const key = typeof label === "string" ? label : null;
  return h("button", { type: "button", onclick, key, ...props }, label);
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onPress
 * @param {string} [spoken] where the label alone would not say what it is for
 */
export function smallButton(label, onPress, spoken) {
  return button(label, onPress, { class: "small", "aria-label": spoken });
}

/**
 * @param {Child} label
 * @param {boolean} isOn
 * @param {(event: MouseEvent) => unknown} onPress
 * @param {Props} props
 */
export function toggleButton(label, isOn, onPress, props = {}) {
  return button(label, onPress, { "aria-pressed": String(isOn), ...props });
}

/**
 * @param {string} label what it removes or closes
 * @param {() => unknown} onPress
 */
export function cross(label, onPress) {
  return button("×", onPress, { class: "quiet cross", "aria-label": label });
}

/**
 * A value between a minus and a plus. Unlike a button, each click of a double click counts.
 * @param {string} label
 * @param {Child} value
 * @param {(by: number) => unknown} step
 */
export function stepper(label, value, step) {
  const key = (/** @type {string} */ sign, /** @type {string} */ name, /** @type {number} */ by) =>
    h("button", { type: "button", "aria-label": name, onclick: () => step(by) }, sign);
  return h(
    "span",
    { key: label, class: "stepper", role: "group", "aria-label": label },
    key("−", "Less", -1),
    h("span", { "aria-live": "polite" }, value),
    key("+", "More", 1),
  );
}

/**
 * @param {Child} summary
 * @param {Child[]} children
 */
export function fold(summary, ...children) {
  const key = typeof summary === "string" ? summary : null;
  return h("details", { class: "fold", key }, h("summary", {}, summary), ...children);
}

/**
 * Open every fold round an element.
 * @param {Element} element
 */
export function unfold(element) {
  const around = element.parentElement?.closest("details");
  if (!around) return;
  around.open = true;
  unfold(around);
}

/**
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} set
 * @param {Props} props
 */
export function tick(checked, set, props = {}) {
  /** @type {(event: Event, box: HTMLInputElement) => unknown} */
  const oninput = (_, box) => set(box.checked);
  return h("input", { type: "checkbox", checked, oninput, ...props });
}

/**
 * @param {Child} label
 * @param {Parameters<typeof tick>} parts
 */
export function tickBox(label, ...parts) {
  return h("label", {}, tick(...parts), label);
}

/**
 * @param {string[][]} options pairs of a value and its label
 * @param {string} value
 * @param {(value: string) => unknown} set
 * @param {Props} props
 */
export function menu(options, value, set, props = {}) {
  /** @type {(event: Event, select: HTMLSelectElement) => unknown} */
  const oninput = (_, select) => set(select.value);
  const items = options.map(([each, label]) => h("option", { key: each, value: each }, label));
  return h("select", { value, oninput, ...props }, items);
}

/**
 * @param {string} label
 * @param {Child} control
 */
export function labelled(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * @param {string} label
 * @param {Parameters<typeof menu>} parts
 */
export function menuField(label, ...parts) {
  return labelled(label, menu(...parts));
}

/**
 * @param {string} accept
 * @param {(files: File[]) => unknown} onFiles
 */
export function chooseFiles(accept, onFiles) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  input.multiple = true;
  input.addEventListener("change", () => onFiles([...(input.files ?? [])]));
  input.click();
}

/** @param {string | null} href */
export function logo(href) {
  return h(href ? "a" : "span", { class: "logo", href }, "Knockback!");
}

/** @param {Child[]} children */
export function row(...children) {
  return h("div", { class: "row" }, ...children);
}

/**
 * @param {Child} title of a panel
 * @param {Child[]} beside
 */
export function heading(title, ...beside) {
  return h("header", { class: "abreast" }, h("h2", {}, title), ...beside);
}

/** @param {Child[]} children between a panel's heading and its buttons */
export function scrolling(...children) {
  return h("div", { class: "scroll" }, ...children);
}

/** @param {Child} words */
export function hint(words) {
  return h("p", { class: "hint" }, words);
}

/** @param {string} words */
export function warning(words) {
  return h("p", { class: "warning" }, words);
}

/**
 * @param {string | null | undefined} words
 * @param {Child} offer a way out of it
 */
export function problem(words, offer = null) {
  return words && h("p", { class: "problem", role: "alert" }, words, offer);
}

/** @param {Child[]} items */
export function bullets(items) {
  const lines = items.map((item) => h("li", {}, item));
  return h("ul", {}, lines);
}
