// The table while props are placed and changed.

/** @import { Table } from "../gm/screen.js" */
/** @import { Gesture } from "../map/gestures.js" */
/** @import { Stage } from "../map/stage.js" */
/** @import { Data, Point, Prop } from "../types.js" */

import { STEPS, TableTool } from "../gm/tool.js";
import { idOn, isOn, propOn } from "../map/gestures.js";
import { placedAt, segment } from "../map/shapes.js";
import { svg } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";
import { onGrid } from "../walls/pen.js";
import { propArt } from "./art.js";
import { dragging, turning } from "./handling.js";
import { footprint } from "./layer.js";
import { propPanel } from "./panel.js";

const KNOB_PIXELS = 26;
const TURN_DEG = 45;

export class PropTool extends TableTool {
  name = "furnishing";
  /** @type {Point | null} where the next would go */
  #pointed = null;
  keys = {
    t: () => this.turn(),
    c: () => this.copy(),
    delete: () => this.remove(),
    backspace: () => this.remove(),
    ...Object.fromEntries(Object.entries(STEPS).map(([key, by]) => [key, () => this.#step(by)])),
  };

  /**
   * @param {Table} table
   * @param {number | null} selectedId with none, it starts ready to place the first kind
   */
  constructor(table, selectedId = null) {
    super(table);
    this.selectedId = selectedId;
    /** @type {Prop | null} of the palette: what a click on the ground places */
    this.model = selectedId === null ? this.fight.catalogue.props[0] : null;
  }

  get selected() {
    return this.fight.view.props.find(({ id }) => id === this.selectedId);
  }

  hint() {
    return this.model && `Click to place a ${this.model.name}`;
  }

  panel() {
    return propPanel(this);
  }

  sketch() {
    const { model, selected, stage } = this;
    const next = model && this.#pointed;
    return [
      next && svg("g", { class: "next-prop", transform: placedAt(next) }, propArt(model)),
      selected && handles({ ...selected, ...stage.props.handled.get(selected.id) }, stage),
    ];
  }

  /**
   * @param {Point} point
   * @param {PointerEvent} event
   */
  hover(point, event) {
    const isTaken = isOn(event, ".prop, .knob, .token");
    this.#pointed = isTaken ? null : onGrid(point, this.fight.view.map, event.altKey);
  }

  /**
   * @param {Point} point
   * @param {PointerEvent} down
   * @returns {Gesture}
   */
  begin(point, down) {
    const { fight, selected, table } = this;
    this.#pointed = null;
    if (selected && isOn(down, ".knob")) return turning(this, selected);
    const who = idOn(down.target, "token");
    if (who !== null) return { tap: (event) => table.pick(who, event) };
    const prop = propOn(down, fight.view.props);
    if (!prop) return { tap: () => this.place(onGrid(point, fight.view.map, down.altKey)) };
    this.selectedId = prop.id;
    return dragging(this, prop, point);
  }

  /** @param {KeyboardEvent} event on a prop */
  press(event) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    this.selectedId = idOn(event.target, "prop");
    redraw();
  }

  /** @param {Point} at */
  place(at) {
    return this.model ? this.#add({ kind: this.model.kind, at }) : this.table.use();
  }

  /** @param {Data} changes to the selected one */
  edit(changes) {
    return this.selected && this.fight.act({ do: "edit_prop", id: this.selectedId, changes });
  }

  turn() {
    return this.edit({ turn_deg: ((this.selected?.turn_deg ?? 0) + TURN_DEG) % 360 });
  }

  /** The copy stands alongside. */
  copy() {
    if (!this.selected) return;
    const { id, at, width_ft, turn_deg } = this.selected;
    const [gap, angle] = [width_ft + 1, (turn_deg * Math.PI) / 180];
    /** @type {Point} */
    const beside = [at[0] - gap * Math.sin(angle), at[1] + gap * Math.cos(angle)];
    return this.#add({ like: id, at: onGrid(beside, this.fight.view.map, true) });
  }

  remove() {
    return this.selected && this.fight.act({ do: "remove_prop", id: this.selectedId });
  }

  /** @param {Point} by squares */
  #step([dx, dy]) {
    const [x, y] = this.selected?.at ?? [0, 0];
    const square = this.fight.view.map.grid_ft;
    return this.edit({ at: [x + dx * square, y + dy * square] });
  }

  /** @param {Data} what */
  async #add(what) {
    if (await this.fight.act({ do: "add_prop", ...what }))
      this.selectedId = Math.max(...this.fight.view.props.map(({ id }) => id));
    redraw();
  }
}

/**
 * The outline of the selected prop, and the knob that turns it.
 * @param {Prop} prop
 * @param {Stage} stage
 */
function handles(prop, { camera }) {
  const [front, cx] = [0, KNOB_PIXELS / camera.scale].map((more) => prop.size_ft / 2 + 0.7 + more);
  return svg(
    "g",
    { class: "prop-handles", transform: placedAt(prop.at) },
    footprint(prop, "", 0.7),
    svg(
      "g",
      { transform: `rotate(${prop.turn_deg})` },
      segment([front, 0], [cx, 0]),
      svg("circle", { class: "knob", cx }, svg("title", {}, "Drag to turn")),
    ),
  );
}
