// Pointing a hit on the map: laying its area, or dragging its arrow.

/** @import { Setup } from "./setup.js" */
/** @import { Gesture } from "../map/gestures.js" */
/** @import { Point } from "../types.js" */

import { idOn } from "../map/gestures.js";
import { isSame, onGrid } from "../walls/pen.js";
import { areaOf, toggledInArea, withAim } from "./draft.js";

/**
 * A tap lays it there. A burst is dragged by any part of it; a cone or a line is swung.
 * @param {Setup} setup
 * @param {Point} grabbed
 * @param {boolean} isOnShape
 * @returns {Gesture}
 */
export function placing(setup, grabbed, isOnShape) {
  const { fight, draft, preview } = setup;
  /** @type {(point: Point, event: PointerEvent) => void} */
  const lay = (point, { altKey }) => {
    const at = onGrid(point, fight.view.map, altKey);
    const { areaAt } = setup.draft;
    if (!areaAt || !isSame(areaAt, at)) setup.set({ areaAt: at });
  };
  const held = (preview.answer?.blast?.shape === "burst" && draft.areaAt) || grabbed;
  /** @type {Gesture["drag"]} */
  const drag = ([x, y], event) => lay([held[0] + x - grabbed[0], held[1] + y - grabbed[1]], event);
  return { tap: (event) => lay(grabbed, event), ...(isOnShape && { drag }) };
}

/**
 * Back onto the target, or onto the attacker, is back to straight away.
 * @param {Setup} setup
 * @returns {Gesture}
 */
export function aiming(setup) {
  /** @type {Gesture["drag"]} */
  const drag = (point, { clientX, clientY }) => {
    const under = document.elementsFromPoint(clientX, clientY);
    const [over = null] = under.flatMap((each) => idOn(each, "token") ?? idOn(each, "prop") ?? []);
    setup.change((draft) => {
      if (over === null) return withAim(draft, { aim: { point } });
      const isInHit = over === draft.attacker || draft.targets.includes(over);
      return withAim(draft, { aim: isInHit ? null : { combatant: over } });
    });
  };
  return { drag };
}

/**
 * A tap on the attacker centres a burst there, or spares them from their own.
 * @param {Setup} setup
 * @param {number} id
 * @returns {boolean} whether it did either
 */
export function tappedAttacker(setup, id) {
  const { draft, fight, targets } = setup;
  const at = id === draft.attacker && fight.combatant(id)?.at;
  if (!at || areaOf(draft, fight.view)?.shape !== "burst") return false;
  if (!draft.areaAt) setup.set({ areaAt: at });
  else if (targets.includes(id) || draft.spared.includes(id))
    setup.change((old) => toggledInArea(old, id, true));
  else return false;
  return true;
}
