// What a player is about to do with their turn: a hit, or a move.

/** @import { Data, Point } from "../types.js" */
/** @import { Seat } from "./seat.js" */

import {
  attackOf,
  followUpOf,
  isFollowUp,
  isReady,
  NO_DRAFT,
  picked,
  placesArea,
  withSpecial,
} from "../hit/draft.js";
import { Setup } from "../hit/setup.js";
import { thingIn } from "../hit/things.js";
import { call } from "../server/api.js";
import { attempt } from "../ui/toast.js";

const PREVIEW_PAUSE_MS = 100; // keeps a long drag under the server's rate limit

/** @extends {Setup<Seat>} */
export class Turn extends Setup {
  isMoving = false;
  /** @type {Point | null} */
  moveTo = null;

  /** @param {Seat} seat */
  constructor(seat) {
    let rested = Promise.resolve();
    super(seat, async ({ body }) => {
      await rested;
      rested = new Promise((resolve) => setTimeout(resolve, PREVIEW_PAUSE_MS));
      return call("POST", "/seat/preview", { body });
    });
  }

  /** Back to the start of a turn: the hero is the attacker, and nothing else is set. */
  restart() {
    const { view, who } = this.fight;
    this.isMoving = false;
    this.moveTo = null;
    this.change(() => (view.status[who] ? picked(NO_DRAFT, view, who) : NO_DRAFT));
  }

  /** After an action: any attack that it has earned is lined up at once. */
  goOn() {
    this.restart();
    const earned = followUpOf(this.fight.view, this.fight.who);
    if (earned) this.change(() => earned);
  }

  /** Drop the target or the move, and keep the attack. */
  async back() {
    const { draft } = this;
    this.restart();
    if (!draft.special) this.set({ attack: draft.attack });
    if (!isReady(draft)) return;
    await this.preview.loading;
    await this.fight.withdraw();
  }

  /**
   * A tap on a combatant. An area is laid on them.
   * @param {number} id
   */
  pick(id) {
    const { draft, fight } = this;
    const { may_attack, special_attacks } = fight.own.hero;
    const earned = special_attacks.find((each) => isFollowUp(each) && each.target === id);
    if (earned && !may_attack) return this.change((old) => withSpecial(old, earned));
    if (!may_attack) return;
    const at = placesArea(draft, fight.view) && thingIn(fight.view, id)?.at;
    this.isMoving = false;
    this.moveTo = null;
    if (at) this.set({ areaAt: at });
    else if (String(draft.targets) === String(id)) this.back();
    else if (id !== fight.who) this.change((old) => picked(old, fight.view, id));
  }

  /** @param {Point | null} to null while the place is still to be tapped */
  startMove(to) {
    if (!this.fight.own.hero.may_move) return;
    if (isReady(this.draft)) this.back();
    this.isMoving = true;
    this.moveTo = to;
  }

  async sendAttack() {
    this.preview.retry();
    this.changed();
    while (this.preview.loading) await this.preview.loading;
    if (this.option && !this.preview.refusal)
      await this.send(this.#request(attackOf(this.draft, this.option)));
  }

  /** @param {Data} action any refusal of which is shown */
  send(action) {
    return attempt(() => this.play(action));
  }

  /**
   * Throws a refusal. What is only proposed stays set up, in case it is sent back.
   * @param {Data} action
   */
  async play(action) {
    this.fight.dice.forget();
    const { status } = await this.fight.play(action);
    if (status === "proposed") return;
    if (action.do === "attack") this.goOn();
    else this.restart();
  }

  /**
   * The preview also puts the arrow on every player's screen, so it names the chosen trade.
   * @override
   */
  changed() {
    const { draft, fight, option } = this;
    if (draft.attacker === null && fight.view.status[fight.who]) return this.restart();
    if (!isReady(draft)) return this.preview.ask(null);
    if (!fight.mayAct) return;
    const attack = attackOf(draft);
    const { aimed, direction, ...trade } = (draft.option !== null && option?.choices) || {};
    const body = this.#request({ ...attack, choices: { ...attack.choices, ...trade } });
    this.preview.ask({ body, revision: fight.view.revision });
  }

  /**
   * All that a seat may say of an attack.
   * @param {Data} attack the draft's attack action, as `attackOf` makes it
   */
  #request({ choices, aim }) {
    const { draft, fight } = this;
    const specials = fight.view.status[Number(draft.attacker)].special_attacks;
    const mine = [...fight.game.players_choose, "aimed"];
    const special = specials.findIndex(({ label }) => label === draft.special);
    return {
      do: "attack",
      targets: draft.targets,
      attack: draft.attack ?? 0,
      special: special < 0 ? null : special,
      choices: Object.fromEntries(Object.entries(choices).filter(([name]) => mine.includes(name))),
      toward: aim && (aim.point ?? thingIn(fight.view, aim.combatant)?.at),
      area_at: draft.areaAt,
    };
  }
}
