// The characters that an import read, for the GM to correct before they are kept.

/** @import { Data, GameEntry } from "../types.js" */
/** @import { App } from "../gm/app.js" */
/** @import { Form } from "../ui/form.js" */

import { COPIES, characterForm, PLACED, sideField, usesMap } from "../cast/character-form.js";
import { keepInRoster } from "../cast/kept.js";
import { tick } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { importNotes } from "./notes.js";

/** @typedef {{sheet: Data, isWanted: boolean, wasOpened: boolean}} Found */

/**
 * @param {App} app
 * @param {Data[]} reports
 */
export function reviewCharacters({ catalogue, fight }, reports) {
  const sheets = reports.flatMap(({ characters }) => characters);
  const found = sheets.map((sheet) => ({ sheet, isWanted: true, wasOpened: sheets.length === 1 }));
  const wanted = () => found.filter(({ isWanted }) => isWanted).map(({ sheet }) => sheet);
  const arrival = { copies: 1, placed: Boolean(fight && usesMap(fight.view)) };
  const rows = (/** @type {Form} */ form) => {
    let sent = 0;
    return found.map((each) => {
      const path = `characters[${each.isWanted ? sent++ : "none"}].`;
      return row(form, catalogue.games[each.sheet.game], each, path);
    });
  };
  return formDialog(
    { title: "Check what was read", units: fight?.view.units },
    (form) => [importNotes(reports), rows(form), fight && form.inputs([COPIES, PLACED], arrival)],
    {
      ...(fight && {
        "Add to the fight": () => fight.join(wanted(), arrival.copies, arrival.placed),
      }),
      "Keep in the roster": async (force) => {
        await keepInRoster(wanted(), force);
        toast(`Kept ${wanted().length} in the roster.`);
      },
    },
  );
}

/**
 * A roster can have thousands of rows, so each form is drawn only once it has been opened.
 * @param {Form} form
 * @param {GameEntry} game
 * @param {Found} found
 * @param {string} path
 */
function row(form, game, found, path) {
  const { sheet, isWanted, wasOpened } = found;
  const numbers = game.character
    .filter(({ name, kind, rare }) => kind === "integer" && !rare && sheet[name] !== null)
    .map(({ name, label }) => `${label} ${sheet[name]}`);
  const attacks = sheet.attacks.map((/** @type {Data} */ { name }) => name ?? "an attack");
  return h(
    "article",
    { class: "found" },
    h(
      "label",
      {},
      tick(isWanted, (on) => (found.isWanted = on)),
      h("b", {}, sheet.name ?? "Unnamed"),
    ),
    form.inputs([sideField(sheet)], sheet, { path }),
    h("small", {}, [numbers, attacks].map((words) => words.join(", ")).join(". ")),
    h(
      "details",
      { class: "fold", open: wasOpened, ontoggle: () => (found.wasOpened = true) },
      h("summary", {}, "Correct it"),
      wasOpened && h("div", {}, characterForm(form, game, sheet, { omitted: ["side"], path })),
    ),
  );
}
