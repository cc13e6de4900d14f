// Dragging and turning a prop. It is drawn so until the server has answered.

/** @import { Gesture } from "../map/gestures.js" */
/** @import { Point, Prop } from "../types.js" */
/** @import { TableTool } from "../gm/tool.js" */

import { degreesOf } from "../map/shapes.js";
import { redraw } from "../ui/redraw.js";
import { onGrid } from "../walls/pen.js";

const TURN_STEP_DEG = 15;

/**
 * @param {TableTool} tool
 * @param {Prop} prop
 * @param {Point} grabbed
 */
export function dragging(tool, { id, at }, grabbed) {
  return handling(tool, id, ([x, y], isFree) => ({
    at: onGrid([at[0] + x - grabbed[0], at[1] + y - grabbed[1]], tool.fight.view.map, isFree),
  }));
}

/**
 * @param {TableTool} tool
 * @param {Prop} prop
 */
export function turning(tool, { id, at }) {
  return handling(tool, id, (point, isFree) => {
    const step = isFree ? 1 : TURN_STEP_DEG;
    return { turn_deg: (Math.round(degreesOf(at, point) / step) * step + 360) % 360 };
  });
}

/**
 * @param {TableTool} tool
 * @param {number} id
 * @param {(point: Point, isFree: boolean) => Partial<Prop>} changesAt
 * @returns {Gesture}
 */
function handling({ stage, fight }, id, changesAt) {
  const { handled } = stage.props;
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
