// The one draft of a table, with the server's preview of it.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Preview, View } from "../types.js" */
/** @import { Draft } from "./draft.js" */

import { askingChoices } from "../dice/questions.js";
import { call, randomInteger } from "../server/api.js";
import { Lookup } from "../server/lookup.js";
import { redraw } from "../ui/redraw.js";
import { attackOf, chosenIndex, isReady, NO_DRAFT, revised } from "./draft.js";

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

  /** @param {(draft: Draft) => Draft} change */
  change(change) {
    const { draft: old } = this;
    const draft = change(old);
    this.draft = draft;
    const isOtherHit = draft.attack !== old.attack || draft.targets[0] !== old.targets[0];
    if (isOtherHit || draft.editing !== old.editing) this.preview.ask(null);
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
    this.change((draft) => (isNewTurn || isRuled ? NO_DRAFT : revised(draft, view)));
  }
}
