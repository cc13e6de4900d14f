// The table while areas are drawn, selected and moved. As with walls, drawing always draws.

/** @import { Gesture } from "../map/gestures.js" */
/** @import { Area, Point } from "../types.js" */

import { TableTool } from "../gm/tool.js";
import { idOn } from "../map/gestures.js";
import { distance } from "../map/shapes.js";
import { svg } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";
import { endNear, isSame, onGrid } from "../walls/pen.js";
import { rectangle } from "./outline.js";
import { areaPanel } from "./panel.js";

const MAGNET_PIXELS = 12;
const MOST_HANDLES = 200;

export class AreaTool extends TableTool {
  name = "drawing areas";
  /** "rectangle", "polygon" or "select" */
  mode = "rectangle";
  /** @type {Point[]} those that have been clicked so far */
  corners = [];
  keys = {
    delete: () => this.erase(),
    backspace: () => this.erase(),
    escape: () => (this.corners.length ? this.use(this.mode) : this.table.use()),
  };
  /** @type {number | null} */
  #selected = null;
  /** @type {Point[] | null} what is under the pointer, and not yet in the fight */
  #moving = null;

  get selection() {
    return this.#area(this.#selected);
  }

  hint() {
    return this.mode === "select" ? "Selecting areas" : "Drawing areas";
  }

  panel() {
    return areaPanel(this);
  }

  sketch() {
    const points = this.#moving ?? this.selection?.points ?? this.corners;
    const hasHandles = this.mode === "select" && points.length <= MOST_HANDLES;
    const dots = (hasHandles ? points : this.corners).map(([cx, cy], index) =>
      svg("circle", { "data-end": hasHandles && index, cx, cy }),
    );
    return svg(
      "g",
      { key: "pen", class: "pen" },
      svg("polygon", { points: points.join(" ") }),
      dots,
    );
  }

  /** @param {string} mode */
  use(mode) {
    this.mode = mode;
    this.select(null);
  }

  /** @param {number | null} id */
  select(id) {
    this.#selected = id;
    this.corners = [];
    this.#moving = null;
    redraw();
  }

  /** The last corner, while a shape is being drawn. */
  erase() {
    const { selection } = this;
    this.corners = this.corners.slice(0, -1);
    this.#moving = null;
    return selection && this.fight.act({ do: "remove_area", id: selection.id });
  }

  close() {
    return this.corners.length > 2 && this.#add(this.corners);
  }

  /**
   * @param {Point} point
   * @param {PointerEvent} event
   */
  hover(point, event) {
    if (!this.corners.length) return;
    const pen = this.#penAt(point, event);
    this.#moving =
      this.mode === "polygon" ? [...this.corners, pen] : rectangle(this.corners[0], pen);
  }

  /**
   * @param {Point} point
   * @param {PointerEvent} event
   * @returns {Gesture}
   */
  begin(point, event) {
    const cancel = () => (this.#moving = null);
    const pen = this.#penAt(point, event);
    if (this.mode === "rectangle") return { cancel, ...this.#drawRectangle(pen) };
    if (this.mode === "polygon")
      return { tap: () => this.#click(pen), doubleTap: () => this.close() };
    const { selection } = this;
    const corner = idOn(event.target, "end");
    if (selection && corner !== null) {
      /** @type {(point: Point, event: PointerEvent) => Point[]} */
      const stretched = (at, now) => selection.points.with(corner, this.#penAt(at, now));
      return { cancel, ...this.#reshape(selection, stretched) };
    }
    const area = this.#area(idOn(event.target, "area"));
    const tap = () => this.select(area?.id ?? null);
    // An area may fill the screen, so only the selected one is dragged: the rest pan.
    return area && area === selection ? { cancel, ...this.#shift(area, point) } : { tap };
  }

  /** @param {number | null} id */
  #area(id) {
    return this.fight.view.map.areas.find((area) => area.id === id);
  }

  /**
   * @param {Point} from
   * @returns {Gesture}
   */
  #drawRectangle(from) {
    /** @type {(one: Point, other: Point) => unknown} */
    const add = (one, other) =>
      one[0] === other[0] || one[1] === other[1]
        ? this.select(null)
        : this.#add(rectangle(one, other));
    return {
      drag: (point, event) => (this.#moving = rectangle(from, this.#penAt(point, event))),
      drop: (point, event) => add(from, this.#penAt(point, event)),
      tap: () => (this.corners.length ? add(this.corners[0], from) : this.#click(from)),
    };
  }

  /**
   * A shape ends on its first corner or on its last.
   * @param {Point} corner
   */
  #click(corner) {
    const { corners } = this;
    if ([corners[0], corners.at(-1)].some((end) => end && isSame(end, corner))) return this.close();
    this.select(null);
    this.corners = [...corners, corner];
  }

  /**
   * What was just drawn is selected, so that its height can be set at once. A shape that is
   * refused keeps its corners, to be mended.
   * @param {Point[]} points
   */
  async #add(points) {
    const { corners } = this;
    this.corners = [];
    this.#moving = points;
    const reply = await this.fight.act({ do: "add_area", area: { points } });
    const drawnMeanwhile = this.corners;
    this.select(
      reply && !drawnMeanwhile.length ? (this.fight.view.map.areas.at(-1)?.id ?? null) : null,
    );
    this.corners = reply ? drawnMeanwhile : corners;
  }

  /**
   * @param {Area} area
   * @param {Point} start
   */
  #shift(area, start) {
    return this.#reshape(area, ([x, y], { altKey }) => {
      const [dx, dy] = onGrid([x - start[0], y - start[1]], this.fight.view.map, altKey);
      return area.points.map((each) => [+(each[0] + dx).toFixed(3), +(each[1] + dy).toFixed(3)]);
    });
  }

  /**
   * @param {Area} area
   * @param {(point: Point, event: PointerEvent) => Point[]} shaped
   * @returns {Gesture}
   */
  #reshape({ id }, shaped) {
    return {
      drag: (point, event) => (this.#moving = shaped(point, event)),
      drop: async (point, event) => {
        await this.fight.act({ do: "edit_area", id, changes: { points: shaped(point, event) } });
        this.select(id);
      },
    };
  }

  /**
   * Drawn to the shape's own first corner and to the ends of walls.
   * @param {Point} point
   * @param {PointerEvent} event
   */
  #penAt(point, { altKey }) {
    const { map } = this.fight.view;
    const [first, reach] = [this.corners[0], MAGNET_PIXELS / this.stage.camera.scale];
    if (first && distance(first, point) <= reach) return first;
    return (!altKey && endNear(point, map.walls, reach)) || onGrid(point, map, altKey);
  }
}
