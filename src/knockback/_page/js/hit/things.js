// Whatever a hit can be for, or be aimed at: a combatant, a prop or a wall.

/** @import { Point, Prop, View } from "../types.js" */

/**
 * @typedef {object} Thing
 * @property {"combatant" | "prop" | "wall"} sort
 * @property {number} id
 * @property {string} name
 * @property {Point | null} at
 * @property {number} size_ft across, as it flies
 */

/**
 * Whether it is there to be hit, lifted or run into.
 * @param {Prop} prop
 */
export function isStanding({ state, held_by }) {
  return state !== "destroyed" && held_by === null;
}

/**
 * "the taxi"; but a name with a capital or an article stands as it is.
 * @param {{name: string}} prop
 */
export function called({ name }) {
  return /^(?!(the|an?) )\p{Ll}/u.test(name) ? `the ${name}` : name;
}

/**
 * @param {View} view
 * @param {number | null | undefined} id
 * @returns {Thing | undefined}
 */
export function thingIn({ combatants, props, map }, id) {
  const isIt = (/** @type {{id: number}} */ each) => each.id === id;
  const combatant = combatants.find(isIt);
  if (combatant) return { ...combatant, sort: "combatant" };
  const prop = props.find(isIt);
  if (prop) return { ...prop, sort: "prop", name: called(prop), size_ft: prop.width_ft };
  const wall = map.walls.find(isIt);
  if (!wall) return undefined;
  const { from, to, name, kind } = wall;
  /** @type {Point} */
  const at = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  return { sort: "wall", id: wall.id, name: name ?? `the ${kind}`, at, size_ft: 5 };
}
