// Pointers on the map: a tool gets first refusal, and what is left pans and zooms.

/** @import { Point, Prop } from "../types.js" */
/** @import { Camera } from "./camera.js" */

import { redraw } from "../ui/redraw.js";

/**
 * @typedef {object} Gesture
 * @property {(point: Point, event: PointerEvent) => void} [drag]
 * @property {(point: Point, event: PointerEvent) => unknown} [drop] after a drag
 * @property {(event: PointerEvent) => unknown} [tap]
 * @property {() => void} [doubleTap] instead of a second tap, which would undo the first
 * @property {() => void} [cancel]
 */

/**
 * @typedef {object} Tool
 * @property {(point: Point, event: PointerEvent) => Gesture} begin
 * @property {(point: Point, event: PointerEvent) => void} [hover]
 * @property {(event: KeyboardEvent) => void} [press] a key, on something in the map
 */

/** How far a tap may slide. */
const slackOf = (/** @type {PointerEvent} */ { pointerType }) => (pointerType === "mouse" ? 8 : 12);

/**
 * @param {Camera} camera
 * @param {() => Tool | null} currentTool
 */
export function watchPointers(camera, currentTool) {
  const canvas = /** @type {SVGElement} */ (camera.canvas);
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  /** @type {{gesture: Gesture, down: PointerEvent, isDrag: boolean} | null} */
  let active = null;

  canvas.addEventListener("pointerdown", (event) => {
    pointers.set(event.pointerId, event);
    canvas.setPointerCapture(event.pointerId);
    active?.gesture.cancel?.();
    active = null;
    if (pointers.size > 1) return;
    const start = camera.pointAt(event);
    const own = event.button === 0 ? currentTool()?.begin(start, event) : null;
    active = {
      gesture: { drag: (now) => camera.drag(start, now), ...own },
      down: event,
      isDrag: false,
    };
  });

  canvas.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    const tool = currentTool();
    if (last || tool?.hover) redraw();
    if (!last) return tool?.hover?.(camera.pointAt(event), event);
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((each) => each !== event);
    if (other) return camera.zoom(gap(event, other) / gap(last, other) || 1, camera.pointAt(other));
    if (!active) return;
    active.isDrag ||= gap(event, active.down) > slackOf(event);
    if (active.isDrag) active.gesture.drag?.(camera.pointAt(event), event);
  });

  const release = (/** @type {PointerEvent} */ event) => {
    pointers.delete(event.pointerId);
    if (event.type === "pointercancel") active?.gesture.cancel?.();
    else if (active?.isDrag) active.gesture.drop?.(camera.pointAt(event), event);
    else if (active && isSecondTap(event)) active.gesture.doubleTap?.();
    else active?.gesture.tap?.(event);
    active = null;
    redraw();
  };
  const isSecondTap = secondTaps();
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("keydown", (event) => currentTool()?.press?.(event));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  const onWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    camera.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.04 : 0.0015)), camera.pointAt(event));
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

/** A test for the second half of a double click. */
function secondTaps() {
  /** @type {PointerEvent | undefined} */
  let last;
  return (/** @type {PointerEvent} */ tap) => {
    const isSecond = last && tap.timeStamp - last.timeStamp < 300 && gap(tap, last) <= slackOf(tap);
    last = isSecond ? undefined : tap;
    return isSecond;
  };
}

/**
 * @param {PointerEvent} a
 * @param {PointerEvent} b
 */
function gap(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}

/**
 * @param {Event} event
 * @param {string} selector
 */
export function isOn({ target }, selector) {
  return target instanceof Element && target.closest(selector) !== null;
}

/**
 * The id of the thing of this kind that an event happened on.
 * @param {EventTarget | null} target
 * @param {"token" | "who" | "prop" | "wall" | "area" | "end"} kind
 */
export function idOn(target, kind) {
  const found = target instanceof Element && target.closest(`[data-${kind}]`);
  return found ? Number(found.getAttribute(`data-${kind}`)) : null;
}

/**
 * @param {Event} event
 * @param {Prop[]} props
 */
export function propOn({ target }, props) {
  const id = idOn(target, "prop");
  return props.find((each) => each.id === id);
}
