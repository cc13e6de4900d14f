// The table while walls are drawn, selected and moved. Drawing always draws: only Select changes
// a wall that is there.

/** @import { Gesture } from "../map/gestures.js" */
/** @import { Point } from "../types.js" */
/** @import { Line } from "./pen.js" */

import { TableTool } from "../gm/tool.js";
import { idOn } from "../map/gestures.js";
import { segment } from "../map/shapes.js";
import { call } from "../server/api.js";
import { Lookup } from "../server/lookup.js";
import { svg } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";
import { wallPanel } from "./panel.js";
import { endNear, isSame, onGrid, stroke } from "./pen.js";

const MAGNET_PIXELS = 9;

export class WallTool extends TableTool {
  name = "drawing";
  /** "select", "room" or a kind of wall */
  mode = "wall";
  /** @type {Point[]} the corners that have been clicked so far */
  chain = [];
  keys = {
    delete: () => this.erase(),
    backspace: () => this.erase(),
    escape: () => (this.chain.length ? this.endChain() : this.table.use()),
  };
  /** @type {Set<number>} */
  #selected = new Set();
  /** @type {Line[] | null} what is under the pointer, and not yet in the fight */
  #moving = null;
  /** @type {Lookup<{toughness: number}>} of the selected walls */
  inForce = new Lookup((query) => call("GET", "/toughness", { query }), redraw);

  get #walls() {
    return this.fight.view.map.walls;
  }

  get selection() {
    return this.#walls.filter(({ id }) => this.#selected.has(id));
  }

  hint() {
    return this.mode === "select" ? "Selecting walls" : "Drawing walls";
  }

  panel() {
    return wallPanel(this);
  }

  sketch() {
    const lines = this.#moving ?? this.selection;
    const [only] = this.mode === "select" && lines.length === 1 ? lines : [];
    const dot = (/** @type {Point} */ [cx, cy], /** @type {string | null} */ end) =>
      svg("circle", { "data-end": end, cx, cy });
    return svg(
      "g",
      { key: "pen", class: "pen" },
      lines.map(({ from, to }) => segment(from, to)),
      only && [dot(only.from, "from"), dot(only.to, "to")],
      this.chain.map((corner) => dot(corner, null)),
    );
  }

  /** @param {string} mode */
  use(mode) {
    this.mode = mode;
    this.endChain();
    this.#select([]);
  }

  endChain() {
    this.chain = [];
    this.#moving = null;
  }

  selectAll() {
    this.use("select");
    this.#select(this.#walls.map(({ id }) => id));
  }

  erase() {
    const ids = this.selection.map(({ id }) => id);
    return ids.length > 0 && this.fight.act({ do: "remove_walls", ids });
  }

  /**
   * @param {Point} point
   * @param {PointerEvent} event
   */
  hover(point, event) {
    const last = this.chain.at(-1);
    if (last) this.#moving = stroke(last, this.#penAt(point, event), this.mode === "room");
  }

  /**
   * @param {Point} point
   * @param {PointerEvent} event
   * @returns {Gesture}
   */
  begin(point, event) {
    const cancel = () => (this.#moving = null);
    if (this.mode !== "select") return { cancel, ...this.#draw(this.#penAt(point, event)) };
    const id = idOn(event.target, "wall");
    const end = event.target instanceof Element && event.target.getAttribute("data-end");
    if (end) return { cancel, ...this.#stretch(end) };
    const kept = event.shiftKey ? [...this.#selected] : [];
    if (id === null) return { cancel, tap: () => this.#select(kept), ...this.#box(point, kept) };
    const toggled = kept.includes(id) ? kept.filter((each) => each !== id) : [...kept, id];
    return { cancel, tap: () => this.#select(toggled), ...this.#shift(id, point) };
  }

  /** @param {number[]} ids */
  #select(ids) {
    this.#selected = new Set(ids);
    this.#moving = null;
    redraw();
  }

  /**
   * @param {Point} from
   * @returns {Gesture}
   */
  #draw(from) {
    return {
      drag: (point, event) =>
        (this.#moving = stroke(from, this.#penAt(point, event), this.mode === "room")),
      drop: (point, event) => {
        this.endChain();
        this.#add(stroke(from, this.#penAt(point, event), this.mode === "room"), false);
      },
      tap: () => this.#click(from),
      doubleTap: () => this.endChain(),
    };
  }

  /**
   * A chain ends on its first corner, on its last, or with a room's second.
   * @param {Point} corner
   */
  #click(corner) {
    const { chain } = this;
    const last = chain.at(-1);
    if (last) this.#add(stroke(last, corner, this.mode === "room"), chain.length > 1);
    const isOver =
      last && (this.mode === "room" || isSame(corner, last) || isSame(corner, chain[0]));
    if (isOver) this.endChain();
    else this.chain = [...chain, corner];
  }

  /**
   * What was just drawn is selected, so that its material can be set at once.
   * @param {Line[]} lines
   * @param {boolean} isContinued
   */
  async #add(lines, isContinued) {
    const kind = this.mode === "room" ? "wall" : this.mode;
    const walls = lines.map((line) => ({ ...line, kind }));
    const reply = walls.length > 0 && (await this.fight.act({ do: "add_walls", walls }));
    if (!reply) return;
    const ids = this.fight.view.map.walls.slice(-walls.length).map(({ id }) => id);
    this.#selected = new Set([...(isContinued ? this.#selected : []), ...ids]);
    redraw();
  }

  /**
   * @param {string} end
   * @returns {Gesture}
   */
  #stretch(end) {
    const [wall] = this.selection;
    return {
      drag: (point, event) => (this.#moving = [{ ...wall, [end]: this.#penAt(point, event) }]),
      drop: async (point, event) => {
        const changes = { [end]: this.#penAt(point, event) };
        const { from, to } = { ...wall, ...changes };
        if (!isSame(from, to)) await this.fight.act({ do: "edit_walls", ids: [wall.id], changes });
        this.#select([wall.id]);
      },
    };
  }

  /**
   * @param {number} id
   * @param {Point} start
   * @returns {Gesture}
   */
  #shift(id, start) {
    const walls = this.#selected.has(id)
      ? this.selection
      : this.#walls.filter((wall) => wall.id === id);
    const offset = (/** @type {Point} */ [x, y], /** @type {PointerEvent} */ { altKey }) =>
      onGrid([x - start[0], y - start[1]], this.fight.view.map, altKey);
    return {
      drag: (point, event) => {
        const [dx, dy] = offset(point, event);
        this.#moving = walls.map(({ from, to }) => ({
          from: [from[0] + dx, from[1] + dy],
          to: [to[0] + dx, to[1] + dy],
        }));
      },
      drop: async (point, event) => {
        const ids = walls.map((wall) => wall.id);
        await this.fight.act({ do: "edit_walls", ids, by: offset(point, event) });
        this.#select(ids);
      },
    };
  }

  /**
   * @param {Point} corner
   * @param {number[]} kept
   * @returns {Gesture}
   */
  #box(corner, kept) {
    return {
      drag: (other) => (this.#moving = stroke(corner, other, true)),
      drop: (other) => {
        const isInside = (/** @type {Line} */ { from, to }) =>
          [0, 1].every((axis) => {
            const middle = (from[axis] + to[axis]) / 2;
            return (middle - corner[axis]) * (middle - other[axis]) <= 0;
          });
        this.#select([...kept, ...this.#walls.filter(isInside).map(({ id }) => id)]);
      },
    };
  }

  /**
   * @param {Point} point
   * @param {PointerEvent} event
   */
  #penAt(point, { altKey }) {
    const end = !altKey && endNear(point, this.#walls, MAGNET_PIXELS / this.stage.camera.scale);
    return end || onGrid(point, this.fight.view.map, altKey);
  }
}
