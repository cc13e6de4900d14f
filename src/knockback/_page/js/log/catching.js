// Catching someone whose fall is in the log. The other dice are kept.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Data } from "../types.js" */

import { button, menuField, smallButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { amendDialog } from "./corrections.js";

/**
 * The faller's own side is listed first.
 * @param {LiveFight} fight
 * @param {{version: number, action: Data}} played
 * @param {{who: number, by: number | null}} whose share of the action it is
 */
export function catchButton(fight, { version: hit, action }, whose) {
  const { who, by } = whose;
  const share =
    action.targets?.find((/** @type {Data} */ each) => each.who === who && each.by === by) ??
    action;
  if (!fight.game.catches || !fight.combatant(who) || !("catcher" in share)) return null;
  const { combatants, status } = fight.view;
  const isAlly = (/** @type {number} */ id) => status[id].camp === status[who]?.camp;
  const able = combatants
    .filter(({ id }) => id !== who && !status[id].out)
    .sort((a, b) => +isAlly(b.id) - +isAlly(a.id))
    .map(({ id, name }) => [String(id), name]);
  const ask = () => {
    let [[catcher]] = able;
    const content = () => [
      menuField("Who catches?", able, catcher, (id) => (catcher = id)),
      h("p", {}, "The other dice are kept."),
    ];
    amendDialog(fight, hit, { title: "Catch!", kind: "brief" }, content, () => ({
      targets: [{ ...whose, catcher: Number(catcher) }],
    }));
  };
  if (!able.length) return null;
  return share.catcher === null
    ? button("Catch!", ask, { class: "small primary" })
    : smallButton("Another catcher", ask);
}
