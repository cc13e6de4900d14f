// What the dialogs of checks and manoeuvres have in common.

/** @import { Fight } from "../hit/setup.js" */
/** @import { Data, Sheet, View } from "../types.js" */
/** @import { Field } from "../ui/fields.js" */

import { distance } from "../map/shapes.js";
import { menuField, tickBox } from "../ui/controls.js";
import { named } from "../ui/fields.js";

/**
 * @param {{fight: Fight, who: number}} doer
 * @param {string} title
 */
export function frameOf({ fight, who }, title) {
  const name = fight.combatant(who)?.name;
  const gone = () => Boolean(name) && !fight.combatant(who) && `${name} is no longer here.`;
  return { title: name ? `${name}: ${title}` : title, kind: "brief deed", gone };
}

/**
 * Everyone else. Those of this sort who still stand come first, and the nearest of those first.
 * @param {View} view
 * @param {number} who
 * @param {string} sort "foe" or "ally"
 */
export function othersFor(view, who, sort) {
  const from = view.combatants.find(({ id }) => id === who)?.at;
  const rankOf = (/** @type {Sheet} */ { id }) =>
    2 * +view.status[id].out + +(sortOf(view, who, id) !== sort);
  const gapOf = (/** @type {Sheet} */ { at }) => (from && at ? distance(from, at) : 0);
  return view.combatants
    .filter(({ id }) => id !== who)
    .sort((a, b) => rankOf(a) - rankOf(b) || gapOf(a) - gapOf(b));
}

/**
 * What one is to another.
 * @param {View} view
 * @param {number} who
 * @param {number} other
 */
export function sortOf({ status }, who, other) {
  const [own, theirs] = [status[who]?.camp ?? "hero", status[other]?.camp];
  return theirs === own ? "ally" : theirs === "neutral" ? null : "foe";
}

/**
 * Sets `values[name]` to an id, or to null for `nobody`. One who has left is not passed over
 * in silence: the menu is then empty, and must be set again.
 * @param {string} label
 * @param {Sheet[]} cast
 * @param {Data} values
 * @param {string} name
 * @param {string} [nobody]
 */
export function castMenu(label, cast, values, name, nobody) {
  const options = cast.map((each) => [String(each.id), each.name]);
  const set = (/** @type {string} */ id) => (values[name] = id ? Number(id) : null);
  const all = nobody ? [["", nobody], ...options] : options;
  return menuField(label, all, String(values[name] ?? ""), set, { required: !nobody });
}

/**
 * On a check, extra effort can only be the bonus.
 * @param {Field[]} fields
 * @param {Data} choices
 */
export function effortTick(fields, choices) {
  const [field] = named(fields, "extra_effort");
  if (!field) return null;
  const set = (/** @type {boolean} */ on) => (choices[field.name] = on ? "bonus" : null);
  const words = `${field.label}: ${field.labels.bonus}, then fatigue`;
  return tickBox(words, Boolean(choices[field.name]), set);
}
