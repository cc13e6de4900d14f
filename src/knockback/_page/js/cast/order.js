// The order in which combatants are listed.

/** @import { Sheet, View } from "../types.js" */

/**
 * Bystanders take no turn, and come last.
 * @param {View} view
 */
export function inTurnOrder({ combatants, turns: { order } }) {
  const places = new Map(order.map((id, place) => [id, place]));
  const placeOf = (/** @type {Sheet} */ { id }) => places.get(id) ?? order.length;
  return [...combatants].sort((a, b) => placeOf(a) - placeOf(b));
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
