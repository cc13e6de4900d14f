// The words under the players' map, when no blow has just been struck.

/** @import { Lobby, View } from "../types.js" */

import { thingIn } from "../hit/things.js";

const LIST = new Intl.ListFormat("en-GB");

/**
 * What is about to happen, if anything is.
 * @param {View} view
 * @param {Lobby} lobby
 * @param {number | null} own the reader's hero
 */
export function newsOf(view, { awaited, arrow }, own) {
  const names = awaited.map((id) => (id === own ? "you" : nameIn(view, id)));
  if (names.length) return `Waiting for ${LIST.format(names)}…`;
  if (!arrow) return null;
  const { blast, paths } = arrow;
  const attacker = nameIn(view, arrow.attacker);
  const targets = paths.flatMap(({ target }) => (target === null ? [] : nameIn(view, target)));
  const count = `${targets.length} ${targets.length === 1 ? "target" : "targets"}`;
  const whom = targets.length === 1 && !blast ? targets[0] : count;
  // What an unrevealed attacker can do is not told.
  if (paths.some(({ distance }) => !distance))
    return `${attacker} takes aim${targets.length ? ` at ${whom}` : ""}.`;
  const aim = blast
    ? `a ${blast.shape} on ${whom}`
    : paths.length === 1
      ? `${whom}: ${paths[0].distance}`
      : whom;
  const isOrdinary = paths.some(({ is_ordinary }) => is_ordinary);
  return `${attacker} lines up ${aim}.${isOrdinary ? " Shown for an ordinary target." : ""}`;
}

/** @param {View} view */
export function idleWords(view) {
  const { round, current, up } = view.turns;
  if (current === null) return view.log.at(-1)?.entry.headline ?? "The scene is set.";
  if (up.length === 1) return `Round ${round}: ${nameIn(view, current)} is up.`;
  const names = up.map((id) => nameIn(view, id));
  const named = names.length > 3 ? [names[0], `${names.length - 1} others`] : names;
  return `Round ${round}: ${LIST.format(named)} are up.`;
}

/**
 * @param {View} view
 * @param {number} id
 */
function nameIn(view, id) {
  return thingIn(view, id)?.name ?? "someone";
}
