// The props on the map. There may be thousands, so they are drawn only when something changes.

/** @import { Stage } from "../map/stage.js" */
/** @import { Picks } from "../map/tokens.js" */
/** @import { Prop } from "../types.js" */

import { placedAt } from "../map/shapes.js";
import { classes, create, render, svg } from "../ui/dom.js";
import { cutters, propArt } from "./art.js";

const HELD_ABOVE_FT = 2.2;

export class PropLayer {
  element = create(svg("g", { class: "props" }));
  /** @type {Map<number, Partial<Prop>>} how a prop is drawn while it is being moved or turned */
  handled = new Map();
  /** @type {WeakMap<Prop, Element>} */
  #arts = new WeakMap();
  /** @type {unknown[]} */
  #drawnFor = [];

  /**
   * @param {Stage} stage
   * @param {Picks} [picks] given where props can be picked
   */
  draw({ view, carried }, picks) {
    const moved = JSON.stringify([[...this.handled], [...carried], picks?.targets]);
    const now = [view.props, moved];
    if (now.every((part, index) => part === this.#drawnFor[index])) return;
    this.#drawnFor = now;
    const height = (/** @type {Prop} */ { state, held_by }) =>
      held_by ? 2 : +(state !== "destroyed");
    const shapes = [...view.props]
      .sort((a, b) => height(a) - height(b))
      .map((prop) => {
        const changes = this.handled.get(prop.id);
        const at = (prop.held_by && carried.get(prop.held_by)) || changes?.at || prop.at;
        const art = changes ? propArt({ ...prop, ...changes }) : this.#artOf(prop);
        return propShape({ ...prop, ...changes, at }, art, picks);
      });
    render(this.element, cutters(), shapes);
  }

  /** @param {number} id */
  shapeOf(id) {
    return this.element.querySelector(`[data-prop="${id}"]`);
  }

  /** @param {Prop} prop */
  #artOf(prop) {
    const art = this.#arts.get(prop) ?? create(propArt(prop));
    this.#arts.set(prop, art);
    return art;
  }
}

/**
 * Its outline on the ground.
 * @param {Prop} prop
 * @param {string} kind
 */
export function footprint({ size_ft, width_ft, turn_deg }, kind, marginFt = 0) {
  const [width, height] = [size_ft, width_ft].map((side) => side + 2 * marginFt);
  const place = { x: -width / 2, y: -height / 2, transform: `rotate(${turn_deg})` };
  return svg("rect", { class: kind, width, height, rx: Math.min(width_ft / 4, 1.4), ...place });
}

/**
 * @param {Prop} prop
 * @param {import("../ui/dom.js").Child} art
 * @param {Picks} [picks]
 */
function propShape(prop, art, picks) {
  const { id, name, at, state, dents, held_by } = prop;
  const wear = { whole: dents > 0 && "dented", broken: "broken", destroyed: "wrecked" }[state];
  const words = [name, wear, held_by && "held"].filter(Boolean).join(", ");
  const props = {
    key: id,
    class: classes("prop", state, Boolean(held_by) && "held"),
    transform: placedAt([at[0], at[1] - (held_by ? HELD_ABOVE_FT : 0)]),
    role: picks ? "button" : "img",
    tabindex: picks ? 0 : null,
    "aria-label": words,
    "data-prop": id,
  };
  return svg(
    "g",
    props,
    svg("title", {}, words),
    svg(
      "g",
      { class: "flyer" },
      state === "whole" && svg("g", { class: "shade" }, footprint(prop, "")),
      footprint(prop, classes("grip", picks?.targets.includes(id) && "target"), 0.7),
      svg("g", { class: "body" }, art),
    ),
  );
}
