// The order in which combatants are listed.

/** @import { Sheet, View } from "../types.js" */

/** @param {View} view */
export function inTurnOrder({ combatants, turns: { order } }) {
  return [...combatants].sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
}

/**
 * The members of a group together, where the first of them was. Anyone else is alone.
 * @param {Sheet[]} combatants
 */
export function inGroups(combatants) {
  /** @type {Map<string | number, Sheet[]>} */
  const groups = new Map();
  for (const combatant of combatants) {
    const key = combatant.group || combatant.id;
    groups.set(key, [...(groups.get(key) ?? []), combatant]);
  }
  return [...groups.values()];
}
