// What is shown of props besides their own flights: a throw, and the moment that each is damaged.

/** @import { Stage } from "../map/stage.js" */
/** @import { Prop, View } from "../types.js" */

import { passing, prefersStillness } from "../map/effects.js";
import { placedAt } from "../map/shapes.js";
import { create, svg } from "../ui/dom.js";
import { propArt } from "./art.js";

const THROW_MS = 520;

/**
 * Fly whatever was in hand and now lies elsewhere.
 * @param {Stage} stage
 * @param {View} before
 * @returns {number} how long that takes, in milliseconds
 */
export function showThrows({ view, props }, before) {
  const thrown = before.props.flatMap((was) => {
    const now = was.held_by && view.props.find(({ id, held_by }) => id === was.id && !held_by);
    return now ? [{ id: was.id, from: was.at, to: now.at }] : [];
  });
  if (!thrown.length || prefersStillness()) return 0;
  for (const { id, from, to } of thrown) {
    const flyer = props.shapeOf(id)?.querySelector(".flyer");
    const start = `translate(${from[0] - to[0]}px, ${from[1] - to[1]}px)`;
    flyer?.animate({ transform: [start, "none"] }, { duration: THROW_MS, easing: "ease-in" });
    const transform = [1.1, 1.6, 1].map((size, step) => `rotate(${step / 2}turn) scale(${size})`);
    flyer?.querySelector(".body")?.animate({ transform }, THROW_MS);
  }
  return THROW_MS;
}

/**
 * A prop keeps its old look until it is reached.
 * @param {Stage} stage
 * @param {Prop} was
 * @param {number} duration in milliseconds
 */
export function keepUntilStruck({ view, props, layers }, was, duration) {
  const now = view.props.find(({ id }) => id === was.id);
  if (!now || (now.state === was.state && now.dents === was.dents)) return;
  props.shapeOf(was.id)?.animate({ opacity: [0, 0] }, duration);
  const ghost = create(svg("g", { transform: placedAt(was.at) }, propArt(was)));
  passing(layers.trail, ghost, { opacity: [1, 1] }, { duration });
}
