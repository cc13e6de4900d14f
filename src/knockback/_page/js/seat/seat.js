// A player's hold on their hero: what they are told, and the one way to act.

/** @import { Data, GameEntry, OwnSeat, View } from "../types.js" */

import { isFollowUp } from "../hit/draft.js";
import { call, requestId } from "../server/api.js";
import { Outbox } from "../server/outbox.js";
import { attempt, toast } from "../ui/toast.js";
import { OwnDice } from "./dice.js";
import { Turn } from "./turn.js";

export class Seat {
  #outbox = new Outbox();
  #isWithdrawing = false;

  /**
   * @param {GameEntry} game
   * @param {View} view
   * @param {OwnSeat} own
   */
  constructor(game, view, own) {
    this.game = game;
    this.view = withHero(view, own);
    this.own = own;
    /** @type {Turn} */
    this.turn = new Turn(this);
    /** @type {OwnDice} */
    this.dice = new OwnDice(this);
    this.turn.restart();
  }

  get who() {
    return this.own.hero.who;
  }

  /** Whether the turn is theirs, with nothing of theirs or anyone's in the way. */
  get mayAct() {
    const { hero, proposed } = this.own;
    const isAble = this.view.status[hero.who]?.out === false;
    return hero.may_act && isAble && !proposed && !hero.waits;
  }

  /** @param {number | null} id */
  combatant(id) {
    return this.view.combatants.find((each) => each.id === id);
  }

  /**
   * @param {View} view
   * @param {OwnSeat} own
   */
  accept(view, own) {
    const { own: was, view: before } = this;
    Object.assign(this, { view: withHero(view, own), own });
    const hasMovedOn = view.revision !== before.revision;
    const isNewTurn = view.turns.current !== before.turns.current;
    if (was.proposed && !own.proposed) {
      if (!hasMovedOn && !this.#isWithdrawing) toast("The GM has sent that back.");
      else if (isNewTurn) toast("The turn has passed, and what you sent no longer waits.");
      this.#isWithdrawing = false;
    }
    const isAsked = own.hero.questions.length > was.hero.questions.length;
    if (isAsked || (isNewTurn && view.turns.current === this.who)) buzz();
    const last = before.log.at(-1)?.version;
    const isUndone = last !== undefined && !view.log.some(({ version }) => version === last);
    const hasEnded = was.hero.waiting_id !== null && own.hero.waiting_id !== was.hero.waiting_id;
    const isCancelled = hasEnded && view.version === before.version;
    if (isNewTurn || isUndone || isCancelled) this.dice.forget();
    const [held, holds] = [before, view].map(({ props }) =>
      props.some(({ held_by }) => held_by === this.who),
    );
    const [had, has] = [was, own].map(({ hero }) =>
      String(hero.special_attacks.filter(isFollowUp).map(({ target }) => target)),
    );
    if (has !== had) this.turn.goOn();
    else if (isNewTurn || (was.proposed && hasMovedOn) || (holds && !held)) this.turn.restart();
    else if (hasMovedOn || own !== was) this.turn.change((draft) => draft);
  }

  /**
   * Do something. Throws a refusal.
   * @param {Data} action
   * @returns {Promise<Data>}
   */
  play(action) {
    const post = () =>
      call("POST", "/seat/actions", {
        body: { action, version: this.view.version, ...requestId() },
      });
    return this.#outbox.send(JSON.stringify(action), post);
  }

  /** Take back what was proposed, or the arrow of what was being set up. */
  withdraw() {
    this.#isWithdrawing = this.own.proposed;
    return attempt(() => this.#outbox.send("withdraw", () => call("DELETE", "/seat/proposal")));
  }

  leave() {
    return attempt(() => call("DELETE", "/seat"));
  }
}

/**
 * The players' view, with what this seat knows of its own hero where the GM's view has it.
 * @param {View} view
 * @param {OwnSeat} own
 * @returns {View}
 */
function withHero(
  view,
  { hero: { who, attacks, last_attack, special_attacks, move_ft, leap_ft } },
) {
  if (!view.status[who]) return view; // the GM has hidden them
  return {
    ...view,
    combatants: view.combatants.map((each) => (each.id === who ? { ...each, attacks } : each)),
    status: {
      ...view.status,
      [who]: { ...view.status[who], last_attack, special_attacks, move_ft, leap_ft },
    },
  };
}

function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}
