// The roster: characters kept for any fight. It stays open while they are added to one.

/** @import { Data } from "../types.js" */
/** @import { Dialog } from "../ui/dialog.js" */

import { app } from "../gm/app.js";
import { openImport } from "../importing/receive.js";
import { emblem } from "../map/tokens.js";
import { portraitOf } from "../picture/portraits.js";
import { inRoster, takePortrait } from "../picture/portray.js";
import { call } from "../server/api.js";
import { Lookup } from "../server/lookup.js";
import { button, row, smallButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, svg } from "../ui/dom.js";
import { downloadButton } from "../ui/download.js";
import { ownField } from "../ui/fields.js";
import { box, Form, formElement, isValid } from "../ui/form.js";
import { redraw } from "../ui/redraw.js";
import { attempt, toast } from "../ui/toast.js";
import { COPIES, PLACED, usesMap } from "./character-form.js";
import { editKept, newCharacter } from "./kept.js";

const MOST_ROWS = 100;
const SEARCH = ownField("search", "Search", "text", { default: "" });
const HIDDEN = ownField("hidden", "Hidden", "flag");

export function openRoster() {
  const roster = new Roster();
  const title = app.fight ? "Add to the fight" : "The roster";
  openDialog({ title, kind: "roster" }, () => roster.draw());
}

class Roster {
  fight = app.fight;
  games = app.fight ? [app.fight.game] : Object.values(app.catalogue.games);
  entry = { placed: Boolean(app.fight && usesMap(app.fight.view)) };
  #search = "";
  #edits = 0;
  /** @type {string | null} the log's words for the last to join */
  #joined = null;
  /** @type {Map<string, Data>} what is set beside each name */
  #arrivals = new Map();
  /** @type {Lookup<{characters: Data[], copies?: string[]}>} */
  #kept = new Lookup(() => call("GET", "/roster"), redraw);

  draw() {
    const { fight } = this;
    this.#kept.ask(this.#edits);
    const form = new Form(this.#kept.refusal);
    const join = fight && ((/** @type {Data} */ sheet) => this.#join(sheet, 1));
    const making = this.games.map((game) =>
      button(
        fight ? "New character" : `New for ${game.title}`,
        () => this.#reloadAfter(newCharacter(game, join, fight?.view.units)),
        { class: "primary" },
      ),
    );
    const search = box(SEARCH, this.#search, (text) => (this.#search = text), {
      type: "search",
      placeholder: "Search",
      "aria-label": "Search",
    });
    return [
      row(search, fight && form.inputs([PLACED], this.entry)),
      this.#otherCopies(),
      h("ul", { class: "listing" }, this.#rows(form)),
      h(
        "footer",
        {},
        form.problem(),
        this.#joined && h("p", { class: "joined", role: "status" }, this.#joined),
        making,
        button("Import…", openImport),
        downloadButton("Export CSV", "/roster.csv", "roster.csv"),
      ),
    ];
  }

  #otherCopies() {
    const copies = this.#kept.answer?.copies;
    const takeIn = async () => {
      const { characters, problems } = await call("POST", "/roster/copies");
      toast([`Added to the roster: ${characters.length}.`, ...problems].join(" "));
      this.#edits++;
    };
    const offer = button("Take it in", () => attempt(takeIn).then(redraw));
    return copies && h("p", { class: "row" }, `A sync left ${copies.join(", ")}.`, offer);
  }

  /** @param {Form} form */
  #rows(form) {
    const hint = (/** @type {string} */ words) => h("li", { class: "hint" }, words);
    const all = this.#kept.answer?.characters.filter(({ game }) =>
      this.games.some(({ name }) => name === game),
    );
    if (!all) return hint("Loading…");
    if (!all.length) return hint("The roster is empty. Make a character, or import some.");
    const words = plain(this.#search).split(/\s+/);
    const found = all.filter(({ name }) => words.every((word) => plain(name).includes(word)));
    return [
      found.slice(0, MOST_ROWS).map((sheet) => this.#row(form, sheet)),
      !found.length && hint("No name has that in it."),
      found.length > MOST_ROWS && hint(`And ${found.length - MOST_ROWS} more. Search for them.`),
    ];
  }

  /**
   * @param {Form} form
   * @param {Data} sheet
   */
  #row(form, sheet) {
    const { name, hidden } = sheet;
    const game = app.catalogue.games[sheet.game];
    const arrival = this.#arrivals.get(name) ?? { copies: 1, hidden };
    const set = (/** @type {Data} */ values) => this.#arrivals.set(name, { ...arrival, ...values });
    const add = () =>
      attempt(() => this.#join({ ...sheet, hidden: arrival.hidden }, arrival.copies));
    const portrait = portraitOf(sheet);
    const ondrop = (/** @type {DragEvent} */ event) =>
      takePortrait(event, (file) => inRoster(sheet)(file).then(this.#reload));
    return h(
      "li",
      { key: `${game.name} ${name}`, ondrop },
      portrait &&
        svg(
          "svg",
          { viewBox: "-3 -3 6 6", "aria-hidden": "true" },
          emblem(name, "neutral", portrait),
        ),
      h("span", {}, h("b", {}, name), h("small", {}, this.fight ? sheet.side : game.title)),
      this.fight &&
        formElement(
          { onsubmit: add },
          form.inputs([COPIES, HIDDEN], arrival, { set }),
          button("Add", (event) => isValid(event) && add(), {
            class: "small primary",
            "aria-label": `Add ${name}`,
          }),
        ),
      smallButton(
        "Edit",
        () => this.#reloadAfter(editKept(game, sheet, this.#reload, this.fight?.view.units)),
        `Edit ${name}`,
      ),
    );
  }

  /**
   * @param {Data} sheet
   * @param {number} copies
   */
  async #join(sheet, copies) {
    const reply = await this.fight?.join([sheet], copies, this.entry.placed);
    this.#joined = reply?.logged.entry.headline;
  }

  /** @param {Dialog} dialog */
  #reloadAfter({ closed }) {
    closed.then(this.#reload);
  }

  #reload = () => {
    this.#edits++;
    redraw();
  };
}

/**
 * Without case or accents.
 * @param {string} text
 */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
