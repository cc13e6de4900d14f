// The one draft of a table, with the server's preview of it.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Preview, View } from "../types.js" */
/** @import { Draft } from "./draft.js" */

import { askingChoices } from "../dice/questions.js";
import { call, randomInteger } from "../server/api.js";
import { Lookup } from "../server/lookup.js";
import { redraw } from "../ui/redraw.js";
import {
  attackOf,
  chosenIndex,
  isReady,
  NO_DRAFT,
  picked,
  revised,
  toggledInArea,
} from "./draft.js";

export class LineUp {
  draft = NO_DRAFT;
  isRolling = false;
  /** @type {Lookup<Preview>} */
  preview = new Lookup(
    ({ body, query }) => call("POST", `${this.fight.path}/preview`, { body, query }),
    redraw,
  );

  /** @param {LiveFight} fight */
  constructor(fight) {
    this.fight = fight;
    fight.listeners.push((view, before) => this.#follow(view, before));
  }

  get option() {
    const { answer } = this.preview;
    return answer?.options[chosenIndex(this.draft, answer)];
  }

  /** Everyone whom the hit is for: those who were picked, and those whom its area catches. */
  get targets() {
    const { areaAt, targets, spared } = this.draft;
    const caught = (areaAt && this.option?.prospects.map(({ target }) => target)) || [];
    return [...new Set([...caught, ...targets])].filter((id) => !spared.includes(id));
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

  /** @param {(draft: Draft) => Draft} change */
  change(change) {
    const { draft: old } = this;
    const draft = revised(change(old), this.fight.view);
    this.draft = draft;
    if (subjectOf(draft) !== subjectOf(old)) this.preview.ask(null);
    this.#ask();
    redraw();
  }

  clear() {
    this.change(() => NO_DRAFT);
  }

  /** @param {"ours" | "real"} dice an edited hit keeps those that it had */
  async roll(dice) {
    if (this.isRolling || !isReady(this.draft) || this.fight.view.pending) return;
    this.isRolling = true;
    redraw();
    try {
      if (this.preview.refusal) this.#ask(randomInteger()); // it may only have been the network
      await this.preview.loading;
      const action = !this.preview.refusal && this.#action(dice);
      const reply = action && (await this.fight.act(action));
      // A hit that waits stays lined up, for its arrow and in case it is cancelled.
      if (reply && reply.status === "done") this.clear();
    } finally {
      this.isRolling = false;
      redraw();
    }
  }

  /** @param {"ours" | "real"} dice */
  #action(dice) {
    const { draft, option } = this;
    if (!option) return null;
    const attack = attackOf(draft, option);
    if (draft.editing) return { do: "amend", hit: draft.editing.version, attack, wait: true };
    // With our dice nothing interrupts the throw: the log offers its choices afterwards.
    if (dice === "ours") return { ...attack, seed: randomInteger() };
    return {
      ...attack,
      choices: { ...attack.choices, ...askingChoices(this.fight.game) },
      wait: true,
    };
  }

  #ask(occasion = this.fight.view.version) {
    const { draft } = this;
    const query = { hit: draft.editing?.version };
    this.preview.ask(isReady(draft) ? { body: attackOf(draft), query, occasion } : null);
  }

  /**
   * @param {View} view
   * @param {View} before
   */
  #follow(view, before) {
    const isNewTurn = view.turns.current !== before.turns.current;
    const isRuled = before.pending && !view.pending && view.version !== before.version;
    this.change((draft) => (isNewTurn || isRuled ? NO_DRAFT : draft));
  }
}

/**
 * What a preview is about. One about something else is not shown while the next is awaited.
 * @param {Draft} draft
 */
function subjectOf({ attack, oneOff, special, areaAt, targets, editing }) {
  return [attack, !oneOff, special, areaAt ? "area" : targets[0], editing?.version].join();
}
