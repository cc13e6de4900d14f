// The hit that the GM is lining up: their own, or one that a player has proposed.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Data, ProposalView, View } from "../types.js" */
/** @import { Draft } from "./draft.js" */

import { call, randomInteger } from "../server/api.js";
import { Lookup } from "../server/lookup.js";
import { redraw } from "../ui/redraw.js";
import { attempt } from "../ui/toast.js";
import {
  attackOf,
  followUpOf,
  isReady,
  NO_DRAFT,
  picked,
  proposed,
  toggledInArea,
} from "./draft.js";
import { Setup } from "./setup.js";

/**
 * We roll for all but the seated heroes, whose phones are asked.
 * @param {LiveFight} fight
 * @param {Data} action
 */
export function withOurDice({ hosting: { seated } }, action) {
  const theirs = seated.length > 0 && { own_dice: seated, wait: true };
  return { ...action, ...theirs, seed: randomInteger() };
}

/** @extends {Setup<LiveFight>} */
export class LineUp extends Setup {
  isRolling = false;
  #hasSketched = false;
  /** The arrow on the players' screen. */
  #sketch = new Lookup(
    ({ attack }) => call("POST", `${this.fight.path}/sketch`, { body: { attack } }),
    () => {},
  );

  /** @param {LiveFight} fight */
  constructor(fight) {
    super(fight, ({ body, query }) => call("POST", `${fight.path}/preview`, { body, query }));
    fight.listeners.push((view, before) => this.#follow(view, before));
    fight.hosting.listeners.push(() => this.#followProposal());
  }

  /**
   * A click on a combatant. Once an area is placed, it spares or adds them.
   * @param {number} id
   * @param {boolean} also keep the other targets
   */
  pick(id, also = false) {
    this.change((draft) =>
      draft.areaAt && id !== draft.attacker
        ? toggledInArea(draft, id, this.targets.includes(id))
        : picked(draft, this.fight.view, id, also),
    );
  }

  /** @param {Data} deed the manoeuvre's name and its prop, which the attacker is then set to throw */
  async lift(deed) {
    const who = Number(this.draft.attacker);
    if (await this.fight.act({ do: "manoeuvre", who, ...deed }))
      this.change(() => picked(NO_DRAFT, this.fight.view, who));
  }

  /** @param {ProposalView} proposal of an attack */
  consider(proposal) {
    this.change(() => proposed(proposal, this.fight.view));
  }

  /** @param {"ours" | "real"} dice an edited hit keeps those that it had */
  async roll(dice) {
    if (this.isRolling || !isReady(this.draft) || this.fight.view.pending) return;
    this.isRolling = true;
    redraw();
    try {
      this.preview.retry();
      this.changed();
      while (this.preview.loading) await this.preview.loading;
      const { draft, option, preview } = this;
      const reply = option && !preview.refusal && (await this.#play(attackOf(draft, option), dice));
      // A hit that waits stays lined up, for its arrow and in case it is cancelled.
      if (reply)
        this.change((old) =>
          reply.status === "done" ? this.#after(draft) : { ...old, proposal: null },
        );
    } finally {
      this.isRolling = false;
      this.#followProposal();
    }
  }

  /**
   * @param {Data} attack
   * @param {"ours" | "real"} dice
   */
  #play(attack, dice) {
    const { draft, fight } = this;
    const { proposal } = draft;
    if (proposal) return attempt(() => fight.hosting.approve(proposal, dice === "real", attack));
    if (draft.editing)
      return fight.act({ do: "amend", hit: draft.editing.version, attack, wait: true });
    if (dice === "real") return fight.act({ ...attack, ask: true, wait: true });
    // With our dice only a seated player interrupts the throw: the log offers the other choices.
    const ask = fight.hosting.seated.includes(attack.attacker);
    return fight.act(withOurDice(fight, { ...attack, ask }));
  }

  /**
   * An attack that a hit has earned is offered at once: here, unless a phone has the attacker.
   * @param {Draft} draft of that hit
   */
  #after({ attacker, editing }) {
    const { view, hosting } = this.fight;
    return (!editing && !hosting.seatOf(attacker) && followUpOf(view, attacker)) || NO_DRAFT;
  }

  /** @override */
  changed() {
    const { draft, fight } = this;
    const { version, revision, pending } = fight.view;
    const query = { hit: draft.editing?.version };
    this.preview.ask(isReady(draft) ? { body: attackOf(draft), query, version } : null);

    const { option, preview } = this;
    if (preview.loading && option) return;
    const isShown = fight.hosting.isShown && !pending && !draft.editing && !preview.refusal;
    const attack = isShown && option ? attackOf(draft, option) : null;
    this.#hasSketched ||= Boolean(attack);
    if (this.#hasSketched) this.#sketch.ask({ attack, revision: attack && revision });
  }

  /**
   * @param {View} view
   * @param {View} before
   */
  #follow(view, before) {
    const isNewTurn = view.turns.current !== before.turns.current;
    const isRuled = before.pending && !view.pending && view.version !== before.version;
    this.change((draft) => (isNewTurn ? NO_DRAFT : isRuled ? this.#after(draft) : draft));
  }

  #followProposal() {
    const isOpen = this.fight.hosting.proposals.some(({ id }) => id === this.draft.proposal);
    this.change((draft) => (draft.proposal && !isOpen && !this.isRolling ? NO_DRAFT : draft));
  }
}
