// What players have proposed, other than the hit that is in the GM's panel.

/** @import { LineUp } from "../hit/line-up.js" */
/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Data, ProposalView } from "../types.js" */

import { checkTermsButton } from "../hit/deeds.js";
import { modifiersHeading } from "../hit/modifiers.js";
import { button, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised, named, ownField } from "../ui/fields.js";
import { Form, formElement, isValid } from "../ui/form.js";
import { attempt } from "../ui/toast.js";

const MODIFIER = ownField("modifier", "Modifier", "integer", { default: 0 });

export class ProposalsPanel {
  /** @type {Map<number, Data>} what the GM has changed in each proposal */
  #changes = new Map();

  /** @param {LineUp} lineUp */
  constructor(lineUp) {
    this.lineUp = lineUp;
    this.fight = lineUp.fight;
  }

  draw() {
    const rows = this.fight.hosting.proposals
      .filter(({ id }) => id !== this.lineUp.draft.proposal)
      .map((proposal) => h("li", { key: proposal.id }, this.#row(proposal)));
    const appear = (/** @type {Element} */ panel) => panel.scrollIntoView({ block: "nearest" });
    const props = { key: "proposals", class: "panel proposals", "aria-label": "Proposals", appear };
    return rows.length > 0 && h("ul", props, rows);
  }

  /** @param {ProposalView} proposal */
  #row(proposal) {
    const { fight } = this;
    const { id } = proposal;
    /** @type {Data} */
    const action = { ...proposal.action, ...this.#changes.get(id) };
    const set = (/** @type {Data} */ changes) =>
      this.#changes.set(id, { ...this.#changes.get(id), ...changes });
    const approve = (/** @type {boolean} */ realDice) => (/** @type {Event} */ event) =>
      isValid(event) &&
      attempt(() => fight.hosting.approve(id, realDice, this.#changes.has(id) ? action : null));
    const disabled = Boolean(fight.view.pending);
    const isAttack = action.do === "attack";
    return formElement(
      { class: "stack" },
      h("b", {}, wordsFor(fight, action)),
      !isAttack && action.do !== "describe" && terms(fight, action, set),
      row(
        isAttack
          ? button("Look", () => this.lineUp.consider(proposal), { class: "primary", disabled })
          : button("Approve", approve(false), { class: "primary", disabled }),
        !isAttack && action.target && button("Real dice", approve(true), { disabled }),
        action.do === "check" && checkTermsButton(fight, id, action),
        button("Send back", () => fight.hosting.decline(id)),
      ),
    );
  }
}

/**
 * @param {LiveFight} fight
 * @param {Data} action
 */
function wordsFor(fight, action) {
  const nameOf = (/** @type {number} */ who) => fight.combatant(who)?.name ?? "someone";
  const against = (/** @type {number | null} */ who) => (who ? ` against ${nameOf(who)}` : "");
  const who = nameOf(action.attacker ?? action.who);
  if (action.do === "attack") return `${who} proposes an attack.`;
  if (action.do === "describe") return `${who} proposes: “${action.text}”`;
  if (action.do === "check")
    return `${who} proposes a check of ${capitalised(action.trait)}${against(action.target)}.`;
  const deed = fight.game.manoeuvres[action.name];
  return `${who} proposes: ${deed}, on ${nameOf(action.target)}${against(action.against)}.`;
}

/**
 * What the player chose, such as extra effort, and what the GM may add.
 * @param {LiveFight} fight
 * @param {Data} action a check or a manoeuvre
 * @param {(changes: Data) => unknown} set
 */
function terms({ game, view }, action, set) {
  const form = new Form(null, view.units);
  const { choices } = action;
  const own = game.choices.filter(({ name }) => game.players_choose.includes(name));
  const [, chosen] = modifiersHeading(own, choices);
  if (action.do === "manoeuvre") {
    const fields = named(game.choices, "attack_modifier");
    const choose = (/** @type {Data} */ more) => set({ choices: { ...choices, ...more } });
    return [chosen, form.inputs(fields, choices, { set: choose })];
  }
  const toBeat = action.target ? [] : [ownField("dc", game.difficulty, "integer")];
  return [chosen, form.inputs([...toBeat, MODIFIER], action, { set })];
}
