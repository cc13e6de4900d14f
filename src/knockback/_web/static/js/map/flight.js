// The best moment of the round. The server has ruled already; this only shows it.

/** @import { Blow, Crash, Point, Wall } from "../types.js" */
/** @import { Stage } from "./stage.js" */

import { create, svg } from "../ui/dom.js";
import { degreesOf, distance, placedAt, segment, star } from "./shapes.js";
import { wallShape } from "./walls.js";

const WIND_UP_MS = 260;
const MS_A_FOOT = 13;
const BURST_MS = 1100;
const SHARDS = 9;
const BLOW_WORDS = ["POW!", "WHAM!", "BAM!", "BOFF!"];
const BREAK_WORDS = ["KRASH!", "SMASH!", "KRAK!"];

const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @param {Stage} stage
 * @param {Blow} blow
 * @param {Wall[]} broken walls that are gone, which stay drawn until the body reaches them
 * @param {number} variety picks the words, the same on every screen
 */
export function showFlight(stage, { target, hit, start, end, crashes }, broken, variety) {
  if (!start || !end) return;
  const layer = stage.layers.effects;
  const length = distance(start, end);
  const placed = crashes.filter((crash) => crash.at);
  if (length) stage.layers.trail.append(create(trail(start, end, placed)));
  if (prefersStillness()) return;

  // A throw of miles is timed by the part of it that can be seen.
  const seen = Math.min(length, (2 * stage.canvas.clientWidth) / stage.camera.scale);
  const duration = Math.min(1600, 250 + seen * MS_A_FOOT);
  const reached = (/** @type {Point} */ point) =>
    WIND_UP_MS + duration * Math.min(1, distance(start, point) / (seen || 1));
  burst(
    layer,
    start,
    hit ? BLOW_WORDS[variety % BLOW_WORDS.length] : "WHIFF!",
    hit ? "blow" : "miss",
    0,
  );
  if (length) fly(stage, target, [start[0] - end[0], start[1] - end[1]], duration, seen / length);
  for (const [index, { at, broke }] of placed.entries()) {
    const point = /** @type {Point} */ (at);
    const word = broke ? BREAK_WORDS[(variety + index) % BREAK_WORDS.length] : "THUD!";
    burst(layer, point, word, broke ? "break" : "thud", reached(point));
    if (broke) scatter(layer, point, degreesOf(start, end), reached(point));
    stage.canvas.animate(
      { translate: ["0 0", "5px -4px", "-4px 3px", "0 0"] },
      { delay: reached(point), duration: 160 },
    );
  }
  for (const wall of broken) {
    const gaps = placed.map(
      ({ at }) =>
        distance(/** @type {Point} */ (at), wall.from) +
        distance(/** @type {Point} */ (at), wall.to) -
        distance(wall.from, wall.to),
    );
    const nearest = placed[gaps.indexOf(Math.min(...gaps))]?.at;
    if (nearest)
      passing(
        stage.layers.trail,
        create(wallShape(wall, false)),
        { opacity: [1, 1] },
        { duration: reached(nearest) },
      );
  }
}

/**
 * @param {Stage} stage
 * @param {number} target
 * @param {Point} back from where it lands to where it stood
 * @param {number} duration
 * @param {number} share of the way that is shown
 */
function fly(stage, target, back, duration, share) {
  const flyer = stage.tokenOf(target)?.querySelector(".flyer");
  const at = (/** @type {number} */ left) => `${back[0] * left}px ${back[1] * left}px`;
  /** @type {KeyframeAnimationOptions} */
  const timing = { delay: WIND_UP_MS, duration, fill: "backwards" };
  flyer?.animate({ translate: [at(1), at(1 - share)] }, timing);
  flyer
    ?.querySelector(".body")
    ?.animate(
      { rotate: ["0turn", `${Math.round(duration / 450)}turn`], scale: [1, 1.35, 1] },
      timing,
    );
  for (const late of flyer?.querySelectorAll(".tags, .badge") ?? [])
    late.animate({ opacity: [0, 0] }, WIND_UP_MS + duration);
  stage.layers.trail
    .querySelector(".trail:last-of-type")
    ?.animate({ opacity: [0, 0, 1] }, { ...timing, duration: duration * 1.6 });
}

/**
 * What stays on the map until the next action.
 * @param {Point} start
 * @param {Point} end
 * @param {Crash[]} crashes
 */
function trail(start, end, crashes) {
  const scars = crashes.map(({ at }) =>
    svg("polygon", { points: star(7, 1.9, 0.8, 0.25), transform: at && placedAt(at) }),
  );
  return svg("g", { class: "trail" }, segment(start, end), scars);
}

/**
 * @param {Element} layer
 * @param {Point} point
 * @param {string} word
 * @param {string} kind
 * @param {number} delay
 */
function burst(layer, point, word, kind, delay) {
  const shape = create(
    svg(
      "g",
      { class: `burst ${kind}` },
      svg("polygon", { points: star(11, 52, 34, 0.16), transform: "scale(1.25 0.85)" }),
      svg("text", {}, word),
    ),
  );
  const holder = create(
    svg("g", { transform: placedAt(point) }, svg("g", { class: "lettering" }, shape)),
  );
  const frames = {
    scale: [0, 1.25, 1, 1, 1.1],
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
function scatter(layer, point, heading, delay) {
  for (let index = 0; index < SHARDS; index++) {
    const shard = create(svg("path", { class: "shard", d: "M0-.7l.9 1.1-1.5.3z" }));
    const turn = heading + (index / (SHARDS - 1) - 0.5) * 130;
    const holder = create(svg("g", { transform: `${placedAt(point)} rotate(${turn})` }, shard));
    const frames = {
      translate: ["0 0", `${6 + (index % 3) * 3}px 0`],
      rotate: ["0turn", "1.5turn"],
      opacity: [1, 1, 0],
    };
    passing(layer, holder, frames, { delay, duration: BURST_MS, easing: "ease-out" }, shard);
  }
}

/**
 * Draw something for as long as its animation lasts.
 * @param {Element} layer
 * @param {Element} holder
 * @param {PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} timing
 */
function passing(layer, holder, frames, timing, moving = holder) {
  layer.append(holder);
  moving.animate(frames, timing).addEventListener("finish", () => holder.remove());
}
