// Which part of the map is on the screen. The map's own units are feet.

/** @import { Point, View } from "../types.js" */

const PIXELS_A_FOOT = { least: 0.02, most: 60 };
const EDGE_PIXELS = 50;
const LEAST_SPAN_FT = 110;
const BEYOND_SHARE = 0.15;
const PHONE = { pixels: 500, pixelsAFoot: 3.4, marginFt: 12 };

export class Camera {
  /** @type {Point} */
  centre = [0, 0];
  scale = 8;
  box = { x: 0, y: 0, width: 0, height: 0 };
  /** Until someone pans or zooms, the map is fitted again whenever the window changes. */
  isFitted = true;
  /** @type {Point | null} the size of a map that has an edge */
  #whole = null;
  /** @type {Point[]} */
  #points = [];
  /** @type {Point[]} */
  #figures = [];
  #showsBeyond = false;

  /**
   * @param {HTMLElement | SVGElement} canvas
   * @param {() => void} onMove
   */
  constructor(canvas, onMove) {
    this.canvas = canvas;
    this.onMove = onMove;
    new ResizeObserver(() => (this.isFitted ? this.fit() : this.#apply())).observe(canvas);
  }

  /**
   * Note what `fit` is to show.
   * @param {View} view
   */
  frame({ map, combatants, status, props }) {
    const figures = combatants.flatMap(({ id, at }) => (at && !status[id].off_map ? [at] : []));
    this.#whole = map.width_ft && map.height_ft ? [map.width_ft, map.height_ft] : null;
    const corners = this.#whole
      ? []
      : [...map.areas.flatMap(({ points }) => points), ...props.map(({ at }) => at)];
    this.#points = [...figures, ...corners, ...map.walls.flatMap((wall) => [wall.from, wall.to])];
    this.#figures = figures;
    this.#showsBeyond = Boolean(map.outside);
  }

  fit() {
    const screen = [this.canvas.clientWidth, this.canvas.clientHeight];
    const scales = (/** @type {number[]} */ spans) =>
      spans.map((span, axis) => screen[axis] / span);
    const ranges = [0, 1].map((axis) => rangeOf(this.#points.map((point) => point[axis])));
    if (this.#whole) {
      // The map fills the screen, as far as that cuts off no figure and no wall.
      const [x, y] = this.#whole.map((span) => span / 2);
      this.centre = [x, y];
      const needed = ranges.map(
        ([low, high], axis) => 2 * Math.max(this.centre[axis] - low, high - this.centre[axis]) + 5,
      );
      const [inside, covering] = scales(this.#whole).sort((a, b) => a - b);
      this.scale =
        (this.#points.length && Math.max(inside, Math.min(covering, ...scales(needed)))) ||
        inside ||
        this.scale;
      if (this.#showsBeyond && inside) this.scale = inside / (1 + 2 * BEYOND_SHARE);
    } else {
      const [x, y] = ranges.map(([low, high]) => (low + high) / 2);
      this.centre = [x, y];
      const spans = ranges.map(([low, high]) => Math.max(LEAST_SPAN_FT, high - low + 20));
      this.scale = Math.min(...scales(spans)) || this.scale;
    }
    if (screen[0] < PHONE.pixels && this.#figures.length) this.#closeIn(screen);
    this.isFitted = true;
    this.#apply();
  }

  /**
   * All of a large map would leave specks for figures, so a phone gives up the scenery.
   * @param {number[]} screen
   */
  #closeIn(screen) {
    const ranges = [0, 1].map((axis) => rangeOf(this.#figures.map((at) => at[axis])));
    const scales = ranges.map(
      ([low, high], axis) => screen[axis] / (high - low + 2 * PHONE.marginFt),
    );
    const scale = Math.min(PHONE.pixelsAFoot, ...scales);
    if (scale <= this.scale) return;
    // It moves no farther from the middle of the map than it must.
    const [x, y] = ranges.map(([low, high], axis) => {
      const reach = screen[axis] / scale / 2 - PHONE.marginFt;
      return Math.min(Math.max(this.centre[axis], high - reach), low + reach);
    });
    Object.assign(this, { centre: [x, y], scale });
  }

  /**
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {Point}
   */
  pointAt({ clientX, clientY }) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const [x, y] = this.centre;
    return [
      x + (clientX - left - width / 2) / this.scale,
      y + (clientY - top - height / 2) / this.scale,
    ];
  }

  /** @param {Point} point */
  sees(point) {
    return point.every((at, axis) => Math.abs(at - this.centre[axis]) <= this.#reach(0)[axis]);
  }

  /**
   * Where a line from a point in view comes near the edge of the screen.
   * @param {Point} from
   * @param {Point} to
   */
  lastSeen(from, to) {
    const shares = this.#reach(EDGE_PIXELS).map((reach, axis) => {
      const run = to[axis] - from[axis];
      return run ? (this.centre[axis] + Math.sign(run) * reach - from[axis]) / run : 1;
    });
    const share = Math.max(0, Math.min(1, ...shares));
    return from.map((at, axis) => at + (to[axis] - at) * share);
  }

  /** @param {number} marginPixels */
  #reach(marginPixels) {
    const { clientWidth, clientHeight } = this.canvas;
    return [clientWidth, clientHeight].map((pixels) => (pixels / 2 - marginPixels) / this.scale);
  }

  /**
   * Move so that `point` of the map lies under `now`, another point as the map stands.
   * @param {Point} point
   * @param {Point} now
   */
  drag(point, now) {
    this.centre = [this.centre[0] + point[0] - now[0], this.centre[1] + point[1] - now[1]];
    this.isFitted = false;
    this.#apply();
  }

  /**
   * @param {number} factor
   * @param {Point} pivot stays where it is on the screen
   */
  zoom(factor, pivot = this.centre) {
    const scale = Math.min(PIXELS_A_FOOT.most, Math.max(PIXELS_A_FOOT.least, this.scale * factor));
    const [x, y] = this.centre.map(
      (at, axis) => pivot[axis] + ((at - pivot[axis]) * this.scale) / scale,
    );
    Object.assign(this, { centre: [x, y], scale, isFitted: false });
    this.#apply();
  }

  #apply() {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight].map(
      (px) => px / this.scale,
    );
    this.box = { x: this.centre[0] - width / 2, y: this.centre[1] - height / 2, width, height };
    this.canvas.setAttribute("viewBox", Object.values(this.box).join(" "));
    this.canvas.style.setProperty("--px", `${1 / this.scale}px`);
    // Sound effects are sized by the screen, whatever the zoom.
    this.canvas.style.setProperty("--lettering", String(Math.max(width / 850, 0.6 / this.scale)));
    this.onMove();
  }
}

/** @param {number[]} values */
function rangeOf(values) {
  const [first = LEAST_SPAN_FT / 2] = values;
  return [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b), first));
}
