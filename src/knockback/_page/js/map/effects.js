// Passing marks on the map: sound effects, shards and ripples. Each removes itself.

/** @import { Point } from "../types.js" */

import { create, svg } from "../ui/dom.js";
import { placedAt, star } from "./shapes.js";

const BURST_MS = 1100;
const SHARDS = 9;
const RIPPLES = [0, 180, 360];

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @param {Element} layer
 * @param {Point} point
 * @param {string} word
 * @param {string} kind
 * @param {number} delay
 */
export function soundEffect(layer, point, word, kind, delay, size = 1) {
  const width = Math.max(1.25, word.length / 4.8);
  const shape = create(
    svg(
      "g",
      { class: `burst ${kind}` },
      svg("polygon", { points: star(11, 52, 34, 0.16), transform: `scale(${width} 0.85)` }),
      svg("text", {}, word),
    ),
  );
  const transform = `${placedAt(point)} scale(${size})`;
  const holder = create(svg("g", { transform }, svg("g", { class: "lettering" }, shape)));
  const frames = {
    transform: [0, 1.25, 1, 1, 1.1].map((scale) => `var(--place) scale(${scale})`),
    opacity: [0, 1, 1, 1, 0],
    offset: [0, 0.1, 0.2, 0.8, 1],
  };
  passing(layer, holder, frames, { delay, duration: BURST_MS }, shape);
}

/**
 * @param {Element} layer
 * @param {Point} point
 * @param {number} heading
 * @param {number} delay
 */
export function scatter(layer, point, heading, delay, spread = 130) {
  for (let index = 0; index < SHARDS; index++) {
    const shard = create(svg("path", { class: "shard", d: "M0-.7l.9 1.1-1.5.3z" }));
    const turn = heading + (index / (SHARDS - 1) - 0.5) * spread;
    const holder = create(svg("g", { transform: `${placedAt(point)} rotate(${turn})` }, shard));
    const frames = {
      transform: [
        "translate(0) rotate(0turn)",
        `translate(${6 + (index % 3) * 3}px) rotate(1.5turn)`,
      ],
      opacity: [1, 1, 0],
    };
    passing(layer, holder, frames, { delay, duration: BURST_MS, easing: "ease-out" }, shard);
  }
}

/**
 * @param {Element} layer
 * @param {Point} point
 * @param {number} delay
 */
export function ripple(layer, point, delay) {
  for (const later of RIPPLES) {
    const ring = create(svg("circle", { class: "ripple", r: 9 }));
    const holder = create(svg("g", { transform: placedAt(point) }, ring));
    const timing = { delay: delay + later, duration: BURST_MS, easing: "ease-out" };
    passing(layer, holder, { transform: ["scale(0.2)", "none"], opacity: [1, 1, 0] }, timing, ring);
  }
}

/**
 * @param {Element} canvas
 * @param {number} delay
 */
export function shake(canvas, delay) {
  canvas.animate(
    { transform: ["none", "translate(5px, -4px)", "translate(-4px, 3px)", "none"] },
    { delay, duration: 160 },
  );
}

/**
 * Draw something for as long as its animation lasts.
 * @param {Element} layer
 * @param {Element} holder
 * @param {PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} timing
 */
export function passing(layer, holder, frames, timing, moving = holder) {
  layer.append(holder);
  moving.animate(frames, timing).addEventListener("finish", () => holder.remove());
}
