// The words under the players' map, when no blow has just been struck.

/** @import { Lobby, View } from "../types.js" */

const LIST = new Intl.ListFormat("en-GB");

/**
 * What is about to happen, if anything is.
 * @param {View} view
 * @param {Lobby} lobby
 */
export function newsOf(view, { awaited, arrow }) {
  if (awaited.length) return `Waiting for ${LIST.format(awaited.map((id) => nameIn(view, id)))}…`;
  if (!arrow) return null;
  const { attacker, blast, paths } = arrow;
  const [first] = paths;
  const aim =
    paths.length === 1 && !blast
      ? `${nameIn(view, first.target)}: ${first.distance}`
      : `${blast ? `a ${blast.shape} on ` : ""}${paths.length} ${paths.length === 1 ? "target" : "targets"}`;
  const caveat = paths.some(({ is_ordinary }) => is_ordinary)
    ? " Shown for an ordinary target."
    : "";
  return `${nameIn(view, attacker)} lines up ${aim}.${caveat}`;
}

/** @param {View} view */
export function idleWords(view) {
  const { round, current } = view.turns;
  return current === null ? null : `Round ${round}: ${nameIn(view, current)} is up.`;
}

/**
 * @param {View} view
 * @param {number} id
 */
function nameIn({ combatants }, id) {
  return combatants.find((each) => each.id === id)?.name ?? "someone";
}
