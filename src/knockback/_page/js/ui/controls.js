// Buttons, folds, ticks and menus.

/** @import { Child, Props } from "./dom.js" */

import { download } from "../server/transport.js";
import { h } from "./dom.js";
import { attempt } from "./toast.js";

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
    if (event.detail > 1 || element.hasAttribute("aria-busy")) return;
    const result = onPress(event);
    if (!(result instanceof Promise)) return;
    element.setAttribute("aria-busy", "true");
    return result.finally(() => element.removeAttribute("aria-busy"));
  };
  const key = typeof label === "string" ? label : null;
  return h("button", { type: "button", onclick, key, ...props }, label);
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
 * @param {string} path of the route that gives the file
 * @param {string} name of the file
 * @param {Props} props
 */
export function downloadButton(label, path, name, props = {}) {
  return button(label, () => attempt(() => download(path, name)), props);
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
