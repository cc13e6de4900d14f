// The GM's hold on the table: which fight is on it, who sits there, and what they propose.

/** @import { Data, SeatStatus } from "../types.js" */
/** @import { LiveFight } from "./live-fight.js" */

import { redraw } from "../ui/redraw.js";
import { attempt } from "../ui/toast.js";
import { call } from "./api.js";

/** @typedef {{shown: string | null, seats_offered: boolean, trust: boolean, seats: SeatStatus[]}} State */

export class Hosting {
  /** @type {State | null} null until the server has said */
  state = null;
  /** @type {string | null} why the story has stopped going to Discord */
  notice = null;
  /** @type {(() => void)[]} */
  listeners = [];

  /** @param {LiveFight} fight */
  constructor(fight) {
    this.fight = fight;
  }

  get isShown() {
    return this.state?.shown === this.fight.view.name;
  }

  /** The seats whose heroes are in this fight. */
  get seats() {
    return (this.isShown && this.state?.seats.filter(({ who }) => who !== null)) || [];
  }

  /** Their heroes. */
  get seated() {
    return this.seats.map(({ who }) => Number(who));
  }

  get proposals() {
    return this.seats.flatMap(({ proposal }) => proposal ?? []);
  }

  /** @param {number | null | undefined} id of a combatant */
  seatOf(id) {
    return this.seats.find(({ who }) => who === id);
  }

  /** @param {State} state */
  accept(state) {
    if (state === this.state) return;
    this.state = state;
    for (const listener of this.listeners) listener();
    redraw();
  }

  /** @param {Partial<State>} body */
  async set(body) {
    const { state: before } = this;
    const { shown, ...ticks } = body;
    if (before) this.accept({ ...before, ...ticks }); // so that a tick does not spring back
    const hoped = this.state;
    const reply = await attempt(() => call("POST", "/hosting", { body }));
    if (before && this.state === hoped) this.accept(reply ?? before);
  }

  /**
   * Throws a refusal.
   * @param {number} id of a proposal
   * @param {boolean} real_dice for the GM's own combatants
   * @param {Data | null} action as the GM has changed it
   */
  approve(id, real_dice, action) {
    return call("POST", `/proposals/${id}`, { body: { real_dice, action }, usesUp: true });
  }

  /** @param {number} id of a proposal */
  decline(id) {
    return attempt(() => call("DELETE", `/proposals/${id}`));
  }
}
