// Laying an area attack on the map.

/** @import { LineUp } from "../hit/line-up.js" */
/** @import { Gesture } from "../map/gestures.js" */
/** @import { Point } from "../types.js" */

import { areaOf, toggledInArea, withAreaAt } from "../hit/draft.js";
import { isSame, onGrid } from "../walls/pen.js";

/**
 * A tap lays it there. A burst is dragged by any part of it; a cone or a line is swung.
 * @param {LineUp} lineUp
 * @param {Point} grabbed
 * @param {boolean} isOnShape
 * @returns {Gesture}
 */
export function placing(lineUp, grabbed, isOnShape) {
  const { fight, draft, preview } = lineUp;
  /** @type {(point: Point, event: PointerEvent) => void} */
  const lay = (point, { altKey }) => {
    const at = onGrid(point, fight.view.map, altKey);
    const { areaAt } = lineUp.draft;
    if (!areaAt || !isSame(areaAt, at)) lineUp.change((old) => withAreaAt(old, at));
  };
  const held = (preview.answer?.blast?.shape === "burst" && draft.areaAt) || grabbed;
  /** @type {Gesture["drag"]} */
  const drag = ([x, y], event) => lay([held[0] + x - grabbed[0], held[1] + y - grabbed[1]], event);
  return { tap: (event) => lay(grabbed, event), ...(isOnShape && { drag }) };
}

/**
 * A tap on the attacker centres a burst there, or spares them from their own.
 * @param {LineUp} lineUp
 * @param {number} id
 * @returns {boolean} whether it did either
 */
export function tappedAttacker(lineUp, id) {
  const { draft, fight, targets } = lineUp;
  const at = id === draft.attacker && fight.combatant(id)?.at;
  if (!at || areaOf(draft, fight.view)?.shape !== "burst") return false;
  if (!draft.areaAt) lineUp.change((old) => withAreaAt(old, at));
  else if (targets.includes(id) || draft.spared.includes(id))
    lineUp.change((old) => toggledInArea(old, id, true));
  else return false;
  return true;
}
