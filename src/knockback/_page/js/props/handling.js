// Dragging and turning a prop. It is drawn so until the server has answered.

/** @import { Gesture } from "../map/gestures.js" */
/** @import { Stage } from "../map/stage.js" */
/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Point, Prop } from "../types.js" */

import { degreesOf } from "../map/shapes.js";
import { redraw } from "../ui/redraw.js";
import { onGrid } from "../walls/pen.js";

const TURN_STEP_DEG = 15;

/**
 * @param {Stage} stage
 * @param {LiveFight} fight
 * @param {Prop} prop
 * @param {Point} grabbed
 */
export function dragging(stage, fight, { id, at }, grabbed) {
  return handling(stage, fight, id, ([x, y], isFree) => ({
    at: onGrid([at[0] + x - grabbed[0], at[1] + y - grabbed[1]], fight.view.map, isFree),
  }));
}

/**
 * @param {Stage} stage
 * @param {LiveFight} fight
 * @param {Prop} prop
 */
export function turning(stage, fight, { id, at }) {
  return handling(stage, fight, id, (point, isFree) => {
    const step = isFree ? 1 : TURN_STEP_DEG;
    return { turn_deg: (Math.round(degreesOf(at, point) / step) * step + 360) % 360 };
  });
}

/**
 * @param {Stage} stage
 * @param {LiveFight} fight
 * @param {number} id
 * @param {(point: Point, isFree: boolean) => Partial<Prop>} changesAt
 * @returns {Gesture}
 */
function handling({ props: { handled } }, fight, id, changesAt) {
  /** @type {Gesture["drop"]} */
  const drop = async (point, { altKey }) => {
    const changes = changesAt(point, altKey);
    handled.set(id, changes);
    await fight.act({ do: "edit_prop", id, changes });
    if (handled.get(id) === changes) handled.delete(id);
    redraw();
  };
  return {
    drag: (point, { altKey }) => handled.set(id, changesAt(point, altKey)),
    drop,
    cancel: () => handled.delete(id),
  };
}
