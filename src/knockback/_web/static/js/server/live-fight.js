// The GM's hold on one fight: its latest view, and the one way to change it.

/** @import { Catalogue, Data, Point, View } from "../types.js" */

import { redraw } from "../ui/redraw.js";
import { attempt, toast, withdrawOffer } from "../ui/toast.js";
import { call, fightPath, randomInteger } from "./api.js";
import { Outbox } from "./outbox.js";

export class LiveFight {
  /** @type {((view: View, before: View) => void)[]} */
  listeners = [];
  /** @type {() => Point} the middle of the map as it is shown */
  lookingAt = () => [0, 0];
  #outbox = new Outbox();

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

  get isBusy() {
    return this.#outbox.isBusy;
  }

  /** @param {number | null} id */
  combatant(id) {
    return this.view.combatants.find((each) => each.id === id);
  }

  /**
   * A change arrives twice, as an answer and as an event, and in either order.
   * @param {View} view
   */
  accept(view) {
    const before = this.view;
    if (view.id !== before.id || view.revision <= before.revision) return;
    this.view = view;
    withdrawOffer();
    for (const listener of this.listeners) listener(view, before);
    redraw();
  }

  /**
   * Do something, showing any refusal. Resolves to the reply, if it was taken.
   * @param {Data} action
   */
  act(action) {
    return attempt((force) => this.play(force ? { ...action, force } : action));
  }

  /**
   * Do something. Throws a refusal.
   * @param {Data} action
   */
  play(action) {
    const sent = JSON.stringify(action);
    return this.#post(sent, ({ version, request_id }) => {
      // Dice are for the waiting action, whatever else has happened since.
      const terms = action.do === "answer" ? { request_id } : { version, request_id };
      return call("POST", `${this.path}/actions`, { body: { action: JSON.parse(sent), ...terms } });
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
   * @param {boolean} placed in free squares near the middle of the screen, or with no position
   */
  join(characters, copies, placed) {
    return this.play({
      do: "add",
      characters: characters.map((sheet) => ({ ...sheet, at: null })),
      copies,
      at: placed ? this.lookingAt() : null,
      snap: true,
    });
  }

  /**
   * Each names the version that the one before it made.
   * @param {unknown} key
   * @param {(terms: Data) => Promise<Data>} request
   */
  #post(key, request) {
    const sending = this.#outbox.send(key, async () => {
      const terms = { version: this.view.version, request_id: `page-${randomInteger()}` };
      const reply = await request(terms);
      this.accept(reply.view);
      if (reply.logged?.kind === "undo") toast(reply.logged.entry.headline);
      return reply;
    });
    redraw();
    return sending.finally(redraw);
  }
}
