// The best moment of the round. The server has ruled already; this only shows it.

/** @import { Blow, Point, Prop, Wall } from "../types.js" */
/** @import { Stage } from "./stage.js" */

import { keepUntilStruck } from "../props/smashing.js";
import { create, svg } from "../ui/dom.js";
import { passing, prefersStillness, ripple, scatter, shake, soundEffect } from "./effects.js";
import { degreesOf, distance, placedAt, segment, star } from "./shapes.js";
import { wallShape } from "./walls.js";

const WIND_UP_MS = 260;
const MS_A_FOOT = 13;
const FALL_MS = 750;
const BLOW_WORDS = ["POW!", "WHAM!", "BAM!", "BOFF!"];
const BREAK_WORDS = ["KRASH!", "SMASH!", "KRAK!"];
const SMALL_LETTERING = 0.55;
/** The map is seen from above, so a body is larger the higher it is. */
const VERTICAL = {
  away: null,
  up: { word: "ZOOOM!", duration: 900, scale: [1, 2.8, 3.2, 2.8, 1] },
  down: { word: "SLAM!", duration: 420, scale: [1, 1.7, 0.55, 1] },
};

/**
 * @typedef {object} Occasion
 * @property {Wall[]} broken walls that are gone, which stay drawn until the body reaches them
 * @property {Prop[]} props those that a body may be thrown into, as they were
 * @property {number} delay until the blow is struck
 * @property {number} variety picks the words, the same on every screen
 * @property {boolean} inBlast one of many flights, whose blow has been shown
 */

/**
 * @param {number} turns
 * @param {number[]} scales
 */
function tumbling(turns, scales) {
  const each = turns / (scales.length - 1);
  return { transform: scales.map((scale, step) => `rotate(${step * each}turn) scale(${scale})`) };
}

export class Flight {
  /**
   * @param {Stage} stage
   * @param {Blow} blow
   * @param {Point} start
   * @param {Point} end
   * @param {Occasion} occasion
   */
  constructor(stage, blow, start, end, occasion) {
    this.stage = stage;
    this.blow = blow;
    this.start = start;
    this.end = end;
    this.occasion = occasion;
    this.startsAt = occasion.delay + WIND_UP_MS;
    this.vertical = VERTICAL[blow.direction ?? "away"];
    this.length = distance(start, end);
    // A throw of miles is timed by the part of it that can be seen.
    this.seen = Math.min(this.length, (2 * stage.canvas.clientWidth) / stage.camera.scale);
    this.duration =
      this.vertical?.duration ?? (this.length && Math.min(1600, 250 + this.seen * MS_A_FOOT));
    this.landsAt = this.startsAt + this.duration + (blow.fall ? FALL_MS : 0);
    this.crashes = blow.crashes.flatMap(({ at, broke }) => {
      const point = this.vertical ? start : at;
      return point ? [{ at: point, broke }] : [];
    });
  }

  show() {
    const { stage, blow, start, occasion } = this;
    const trail = create(this.#trail());
    stage.layers.trail.append(trail);
    if (prefersStillness()) return;
    trail.animate({ opacity: [0, 0, 1] }, this.landsAt + this.duration * 0.6);
    const isOnlyFall = blow.fall && !this.duration;
    const word = this.vertical?.word ?? BLOW_WORDS[occasion.variety % BLOW_WORDS.length];
    if (!occasion.inBlast && !isOnlyFall)
      this.#sound(start, blow.hit ? word : "WHIFF!", blow.hit ? "blow" : "miss", occasion.delay);
    if (this.duration || blow.fall) this.#move();
    this.#crash();
    this.#land();
    for (const wall of occasion.broken) this.#keepUntilStruck(wall);
    for (const prop of occasion.props) {
      const crash = this.crashes.find(({ at }) => distance(at, prop.at) <= prop.size_ft);
      if (crash) keepUntilStruck(stage, prop, this.#reached(crash.at));
    }
  }

  /** What stays on the map until the next action. */
  #trail() {
    const { start, end, blow } = this;
    const scars = this.crashes.map(({ at }) =>
      svg("polygon", { points: star(7, 1.9, 0.8, 0.25), transform: placedAt(at) }),
    );
    const rings = [3.8, 5.2].map((r) => svg("circle", { r, transform: placedAt(end) }));
    const isCrater = !blow.splash && (blow.fall || blow.direction === "down");
    return svg(
      "g",
      { class: "trail" },
      this.length > 0 && segment(start, end),
      scars,
      blow.splash && rings,
      isCrater &&
        svg("polygon", {
          class: "crater",
          points: star(9, 5, 2.2, 0.25),
          transform: placedAt(end),
        }),
    );
  }

  #move() {
    const { start, end, duration, vertical, length } = this;
    const flyer = this.stage.tokenOf(this.blow.target)?.querySelector(".flyer");
    const body = flyer?.querySelector(".body");
    const at = (/** @type {number} */ left) =>
      `translate(${(start[0] - end[0]) * left}px, ${(start[1] - end[1]) * left}px)`;
    /** @type {KeyframeAnimationOptions} */
    const timing = { delay: this.startsAt, duration, fill: "backwards" };
    if (length) flyer?.animate({ transform: [at(1), at(1 - this.seen / length)] }, timing);
    // A body that will fall is still up there when its flight ends.
    const top = this.blow.fall && this.blow.direction === "up" ? 3.2 : 1;
    const scale = top > 1 ? [1, 2.8, top] : (vertical?.scale ?? [1, 1.35, 1]);
    body?.animate(tumbling(Math.round(duration / 450), scale), timing);
    if (this.blow.fall)
      body?.animate(tumbling(2, [top, 0.3]), {
        delay: this.startsAt + duration,
        duration: FALL_MS,
        easing: "ease-in",
      });
    for (const late of flyer?.querySelectorAll(".outcome") ?? [])
      late.animate({ opacity: [0, 0] }, this.landsAt);
  }

  #crash() {
    const { stage, start, end, vertical, occasion } = this;
    for (const [index, { at, broke }] of this.crashes.entries()) {
      const delay = this.#reached(at);
      const word = broke ? BREAK_WORDS[(occasion.variety + index) % BREAK_WORDS.length] : "THUD!";
      this.#sound(at, word, broke ? "break" : "thud", delay);
      if (broke || vertical)
        scatter(stage.layers.effects, at, degreesOf(start, end), delay, vertical ? 320 : 130);
      shake(stage.canvas, delay);
    }
  }

  #land() {
    const { stage, end, landsAt } = this;
    const { fall, splash } = this.blow;
    if (!fall && !splash) return;
    this.#sound(end, splash ? "SPLOOSH!" : "KRUNCH!", splash ? "water" : "break", landsAt);
    scatter(stage.layers.effects, end, 0, landsAt, 320);
    if (splash) ripple(stage.layers.effects, end, landsAt);
    else shake(stage.canvas, landsAt);
  }

  /** @param {Wall} wall */
  #keepUntilStruck(wall) {
    const { from, to } = wall;
    const gap = (/** @type {{at: Point}} */ { at }) => distance(at, from) + distance(at, to);
    const [nearest] = [...this.crashes].sort((a, b) => gap(a) - gap(b));
    if (!nearest) return;
    const timing = { duration: this.#reached(nearest.at) };
    passing(this.stage.layers.trail, create(wallShape(wall)), { opacity: [1, 1] }, timing);
  }

  /** @param {Point} point */
  #reached(point) {
    const share = this.vertical ? 0.6 : distance(this.start, point) / (this.seen || 1);
    return this.startsAt + this.duration * Math.min(1, share);
  }

  /**
   * @param {Point} point
   * @param {string} word
   * @param {string} kind
   * @param {number} delay
   */
  #sound(point, word, kind, delay) {
    const size = this.occasion.inBlast ? SMALL_LETTERING : 1;
    soundEffect(this.stage.layers.effects, point, word, kind, delay, size);
  }
}
