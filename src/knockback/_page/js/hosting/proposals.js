// What players have proposed, other than the hit that is in the GM's panel.

/** @import { LineUp } from "../hit/line-up.js" */
/** @import { ProposalView } from "../types.js" */

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @param {LineUp} lineUp */
export function proposalsPanel(lineUp) {
  const rows = lineUp.fight.hosting.proposals
    .filter(({ id }) => id !== lineUp.draft.proposal)
    .map((proposal) => row(lineUp, proposal));
  const appear = (/** @type {Element} */ panel) => panel.scrollIntoView({ block: "nearest" });
  const props = { key: "proposals", class: "panel proposals", "aria-label": "Proposals", appear };
  return rows.length > 0 && h("ul", props, rows);
}

/**
 * @param {LineUp} lineUp
 * @param {ProposalView} proposal
 */
function row(lineUp, proposal) {
  const { fight } = lineUp;
  const { id, action } = proposal;
  const nameOf = (/** @type {number} */ who) => fight.combatant(who)?.name ?? "someone";
  const isAttack = action.do === "attack";
  const words = isAttack
    ? `${nameOf(action.attacker)} proposes an attack.`
    : `${nameOf(action.who)} proposes: ${fight.game.manoeuvres[action.name]} ${nameOf(action.target)}.`;
  const props = { class: "primary", disabled: Boolean(fight.view.pending) };
  return h(
    "li",
    { key: id, class: "row" },
    h("b", {}, words),
    isAttack
      ? button("Look", () => lineUp.consider(proposal), props)
      : button("Approve", () => fight.hosting.approve(id), props),
    button("Send back", () => fight.hosting.decline(id)),
  );
}
