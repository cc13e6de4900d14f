// The GM's hold on one fight: its latest view, and the one way to change it.

/** @import { Catalogue, Data, View } from "../types.js" */

import { redraw } from "../ui/redraw.js";
import { attempt, toast, withdrawOffer } from "../ui/toast.js";
import { call, fightPath, requestId } from "./api.js";
import { Hosting } from "./hosting.js";
import { Lookup } from "./lookup.js";
import { Outbox } from "./outbox.js";
import { Refusal, refusalOf } from "./refusal.js";

const STREAM_PATIENCE_MS = 1000;
/** Any other action may be a stray press or drag, for one who is stepping through a fight. */
const NO_SLIP = ["undo", "redo", "attack", "amend", "answer"];
const DROPS_REPLAY = "That would drop the rest of this simulated fight.";

export class LiveFight {
  /** @type {((view: View, before: View) => void)[]} */
  listeners = [];
  hosting = new Hosting(this);
  /** The GM plays on by hand from this step of a simulated fight. */
  isTakenOver = false;
  #outbox = new Outbox();
  #onView = () => {};
  #rules = new Lookup(() => call("GET", `${this.path}/rules`), redraw);

  /**
   * @param {View} view
   * @param {Catalogue} catalogue
   */
  constructor(view, catalogue) {
    this.view = view;
    this.catalogue = catalogue;
    this.path = fightPath(view.name);
  }

  get game() {
    return this.catalogue.games[this.view.game];
  }

  /** The game's rules in this fight's own numbers. There are none until they have come. */
  get rulebook() {
    this.#rules.ask(this.view.options);
    return { rules: this.#rules.answer?.rules ?? {} };
  }

  get isBusy() {
    return this.#outbox.isBusy;
  }

  /** @param {number | null} id */
  combatant(id) {
    return this.view.combatants.find((each) => each.id === id);
  }

  /**
   * A change may arrive twice, as an answer and as an event, and in either order.
   * @param {View} view
   */
  accept(view) {
    const before = this.view;
    if (view.id !== before.id || view.revision <= before.revision) return;
    this.view = view;
    withdrawOffer();
    for (const listener of this.listeners) listener(view, before);
    this.#onView();
    redraw();
  }

  /**
   * Do something, showing any refusal. Resolves to the reply, if it was taken.
   * @param {Data} action
   * @returns {Promise<any>}
   */
  act(action) {
    const run = () => attempt((force) => this.play(force ? { ...action, force } : action));
    if (!this.#dropsReplay(action)) return run();
    const takeOver = () => {
      this.isTakenOver = true;
      return run();
    };
    toast(DROPS_REPLAY, { label: "Take over", run: takeOver });
    return Promise.resolve();
  }

  /** @param {Data} action */
  #dropsReplay(action) {
    const { replay, can_redo } = this.view;
    return replay && can_redo && !this.isTakenOver && !NO_SLIP.includes(action.do);
  }

  /**
   * Do something. Throws a refusal.
   * @param {Data} action
   */
  play(action) {
    if (this.#dropsReplay(action))
      return Promise.reject(new Refusal({ message: `${DROPS_REPLAY} Take over first.` }));
    const sent = JSON.stringify(action);
    // Each step of a counter counts. Anything else that is repeated is a double click.
    return this.#post(action.do === "adjust" ? Symbol() : sent, ({ version, request_id }) => {
      // Dice are for the waiting action, whatever else has happened since.
      const terms = action.do === "answer" ? { request_id } : { version, request_id };
      const body = { action: JSON.parse(sent), ...terms };
      return call("POST", `${this.path}/actions`, { body, query: { brief: true } });
    });
  }

  /**
   * @param {string} route
   * @param {Blob} file
   * @param {Data} query
   */
  upload(route, file, query) {
    return this.#post(file, (terms) =>
      call("POST", this.path + route, { body: file, query: { ...query, ...terms } }),
    );
  }

  /**
   * @param {Data[]} characters
   * @param {number} copies
   * @param {boolean} placed each camp at its own side of the map, or with no position
   */
  join(characters, copies, placed) {
    return this.play({
      do: "add",
      characters: characters.map((sheet) => ({ ...sheet, at: null })),
      copies,
      apart: placed,
      fresh: true,
    });
  }

  /**
   * Each names the version that the one before it made.
   * @param {unknown} key
   * @param {(terms: Data) => Promise<Data>} request
   */
  #post(key, request) {
    const sending = this.#outbox.send(key, async () => {
      const terms = { version: this.view.version, ...requestId() };
      const reply = await request(terms);
      if (reply.view) this.accept(reply.view);
      else await this.#catchUp(reply.revision ?? 0);
      if (reply.logged?.kind === "undo") toast(reply.logged.entry.headline);
      return reply;
    });
    redraw();
    return sending.finally(redraw);
  }

  /**
   * The stream brings the change in a few bytes. If that is late, the whole view is fetched.
   * @param {number} revision
   */
  async #catchUp(revision) {
    const isBehind = () => this.view.revision < revision;
    await new Promise((resolve) => {
      this.#onView = () => isBehind() || resolve(null);
      this.#onView();
      setTimeout(resolve, STREAM_PATIENCE_MS);
    });
    // The action is done, whether or not this is answered. The stream will bring it in the end.
    if (isBehind()) await call("GET", this.path).then((view) => this.accept(view), refusalOf);
  }
}
