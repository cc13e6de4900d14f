// Screens are described as plain values, and the page is patched in place to match. An element
// that stays keeps its focus, scroll, open fold and half-typed text. Strings only ever become
// text nodes, so no name can become markup.

import { redraw } from "./redraw.js";

/**
 * Attributes, `on…` handlers and `--…` properties. `key` tells an element from its siblings;
 * without one, its place does. `appear` runs once it is in the page, and `drawn` after each patch.
 * @typedef {Record<string, any>} Props
 */
/** @typedef {{namespace: string, tag: string, props: Props, children: Child[]}} Shape */
/** @typedef {Shape | Element | string | number | null | undefined | false | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {HTMLElement | SVGElement} Drawn */

/** @type {WeakMap<Element, Shape>} */
const shapes = new WeakMap();
/** @type {WeakMap<Element, Map<string, ChildNode>>} */
const keyedChildren = new WeakMap();
/** @type {EventTarget | null} the field that has been typed in since it got the focus */
let typedIn = null;

addEventListener("input", ({ target }) => (typedIn = target), true);
addEventListener("focusout", () => {
  if (typedIn) redraw();
  typedIn = null;
});

/** @param {string} namespace */
function describer(namespace) {
  /** @type {(tag: string, props?: Props, ...children: Child[]) => Shape} */
  return (tag, props = {}, ...children) => ({ namespace, tag, props, children });
}

export const h = describer("http://www.w3.org/1999/xhtml");
export const svg = describer("http://www.w3.org/2000/svg");

/**
 * An element of its own, for a part that is kept or animated by hand.
 * @param {Shape} shape
 */
export function create(shape) {
  const element = blank(shape);
  patch(element, shape, []);
  return element;
}

/**
 * Make an element's content match.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  const focused = /** @type {Drawn | null} */ (document.activeElement);
  /** @type {(() => void)[]} */
  const hooks = [];
  patchChildren(parent, children, hooks);
  // An element that only moved among its siblings lost the focus on the way.
  if (focused?.isConnected && document.activeElement === document.body)
    focused.focus({ preventScroll: true });
  for (const hook of hooks) hook();
}

/** @param {Shape} shape */
function blank({ namespace, tag }) {
  return /** @type {Drawn} */ (document.createElementNS(namespace, tag));
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 * @param {(() => void)[]} hooks
 */
function patchChildren(parent, children, hooks) {
  const old = keyedChildren.get(parent);
  /** @type {Map<string, ChildNode>} */
  const nodes = new Map();
  for (const [key, child] of keyed(children)) nodes.set(key, nodeFor(child, old?.get(key), hooks));
  keyedChildren.set(parent, nodes);

  const kept = new Set(nodes.values());
  for (const node of [...parent.childNodes].filter((each) => !kept.has(each))) {
    // Leaving a field commits it, which removing it would not.
    if (typedIn instanceof HTMLElement && node.contains(typedIn)) typedIn.blur();
    node.remove();
  }
  let next = parent.firstChild;
  for (const node of kept) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * A child that is left out still holds its place, so that its siblings keep theirs.
 * @param {Child[]} children
 * @param {Map<string, Shape | Element | string>} found
 */
function keyed(children, path = "", found = new Map()) {
  for (const [index, child] of children.entries()) {
    if (Array.isArray(child)) keyed(child, `${path}${index}.`, found);
    else if (child instanceof Element) found.set(`${path}${index} element`, child);
    else if (child && typeof child === "object") {
      const key = `${path}${child.tag} ${child.props.key ?? `#${index}`}`;
      found.set(found.has(key) ? `${key} #${index}` : key, child);
    } else if (child || child === 0) found.set(`${path}${index}`, String(child));
  }
  return found;
}

/**
 * @param {Shape | Element | string} child
 * @param {ChildNode | undefined} node what had its key last time
 * @param {(() => void)[]} hooks
 */
function nodeFor(child, node, hooks) {
  if (child instanceof Element) return child;
  if (typeof child === "string") {
    if (node && node.nodeValue !== child) node.nodeValue = child;
    return node ?? document.createTextNode(child);
  }
  const element = /** @type {Drawn | undefined} */ (node) ?? blank(child);
  patch(element, child, hooks);
  if (!node && child.props.appear) hooks.push(() => child.props.appear(element));
  if (child.props.drawn) hooks.push(() => child.props.drawn(element));
  return element;
}

/**
 * @param {Drawn} element
 * @param {Shape} shape
 * @param {(() => void)[]} hooks
 */
function patch(element, shape, hooks) {
  const { props } = shape;
  const old = shapes.get(element)?.props ?? {};
  shapes.set(element, shape);
  for (const name of Object.keys({ ...old, ...props })) {
    if (props[name] !== old[name]) setProp(element, name, props[name]);
  }
  patchChildren(element, shape.children, hooks);

  if (element instanceof HTMLSelectElement) {
    if (element.value !== props.value) element.value = props.value;
  } else if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    if ("checked" in element) element.checked = Boolean(props.checked);
    // A box that is saved on leaving shows what was saved, and so not what was refused.
    const isOutdated = props.value !== old.value || props.onchange;
    const text = String(props.value ?? "");
    if (isOutdated && element !== typedIn && element.value !== text) element.value = text;
  }
}

/**
 * @param {Drawn} element
 * @param {string} name
 * @param {any} value
 */
function setProp(element, name, value) {
  if (["key", "appear", "drawn", "checked"].includes(name)) return;
  if (name === "value" && element.matches("input, select, textarea")) return;
  if (name.startsWith("on")) element.addEventListener(name.slice(2), handle);
  else if (name.startsWith("--")) element.style.setProperty(name, value);
  else if (value === null || value === undefined || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}

/** @param {Event} event */
async function handle(event) {
  const element = /** @type {Element} */ (event.currentTarget);
  const result = shapes.get(element)?.props[`on${event.type}`]?.(event, element);
  redraw();
  if (result instanceof Promise) await result.finally(redraw);
}

/** @param {(string | false | null | undefined)[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
