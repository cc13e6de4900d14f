// The characters that an import read, for the GM to correct before they are kept.

/** @import { Data, GameEntry } from "../types.js" */
/** @import { Form } from "../ui/form.js" */
/** @import { Line } from "./source.js" */

import { COPIES, characterForm, PLACED, sideField, usesMap } from "../cast/character-form.js";
import { keepInRoster } from "../cast/kept.js";
import { app } from "../gm/app.js";
import { call } from "../server/api.js";
import { Refusal } from "../server/refusal.js";
import { tickBox } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { signed } from "../ui/fields.js";
import { redraw } from "../ui/redraw.js";
import { toast } from "../ui/toast.js";
import { importNotes } from "./notes.js";
import { Question } from "./questions.js";
import { sourceOf } from "./source.js";

const OPENED_AT_FIRST = 10;

/**
 * @typedef {object} Found
 * @property {Data} sheet
 * @property {Line[]} source
 * @property {Question[]} questions
 * @property {string[]} totals what each attack comes to
 * @property {string} totalled the sheet that they are for
 * @property {boolean} isWanted
 * @property {boolean} wasOpened
 */

/** @param {Data[]} reports */
export function reviewCharacters(reports) {
  const { catalogue, fight } = app;
  const found = reports.flatMap((report) => foundIn(report, catalogue.games));
  const asked = found.filter(({ questions }) => questions.length);
  for (const each of found.length === 1 ? found : asked.slice(0, OPENED_AT_FIRST))
    each.wasOpened = true;

  const wanted = () => {
    const waiting = asked.find((each) => each.isWanted && openIn(each).length);
    if (!waiting) return found.filter(({ isWanted }) => isWanted).map(({ sheet }) => sheet);
    waiting.wasOpened = true;
    throw new Refusal({
      message: `${waiting.sheet.name}: ${openIn(waiting)[0].text} Answer that first, or untick the character.`,
    });
  };
  const arrival = { copies: 1, placed: Boolean(fight && usesMap(fight.view)) };
  const join = async () => fight?.join(wanted(), arrival.copies, arrival.placed);
  let kept = "";
  const keep = async (/** @type {boolean} */ force) => {
    // If the fight then refuses them, the next try must not clash with this one.
    const sheets = JSON.stringify(wanted());
    if (sheets !== kept) await keepInRoster(wanted(), force);
    kept = sheets;
  };
  const rows = (/** @type {Form} */ form) => {
    const open = asked.flatMap(openIn);
    let sent = 0;
    return found.map((each) => {
      const path = `characters[${each.isWanted ? sent++ : "none"}].`;
      return foundRow(form, catalogue.games[each.sheet.game], each, path, open);
    });
  };
  return formDialog(
    { title: "Check what was read", kind: "review", units: fight?.view.units },
    (form) => [importNotes(reports), rows(form), fight && form.inputs([COPIES, PLACED], arrival)],
    {
      ...(fight && {
        "Add to the fight": join,
        "Add, and keep in roster": (force) => keep(force).then(join),
      }),
      "Keep in the roster": async (force) => {
        await keep(force);
        toast(`Kept ${wanted().length} in the roster.`);
      },
    },
  );
}

/**
 * @param {Data} report
 * @param {Record<string, GameEntry>} games
 * @returns {Found[]}
 */
function foundIn({ characters, sources, totals, questions }, games) {
  /** @type {Found[]} */
  const found = characters.map((/** @type {Data} */ sheet, /** @type {number} */ at) => ({
    sheet,
    source: sources[at],
    questions: [],
    totals: totals[at],
    totalled: JSON.stringify(sheet),
    isWanted: true,
    wasOpened: false,
  }));
  for (const each of questions) {
    const { sheet, questions } = found[each.character];
    questions.push(new Question(each, sheet, games[sheet.game]));
  }
  return found;
}

/** @param {Found} found */
function openIn({ questions }) {
  return questions.filter(({ isOpen }) => isOpen);
}

/**
 * The totals are the rules' to work out, so a corrected sheet is read again.
 * @param {Found} found
 */
async function retotal(found) {
  const sheet = JSON.stringify(found.sheet);
  if (sheet === found.totalled || !found.sheet.attacks.length) return;
  found.totalled = sheet;
  const report = await call("POST", "/import", { body: new Blob([sheet]) }).catch(() => null);
  if (sheet !== found.totalled) return;
  found.totals = report?.totals[0] ?? [];
  redraw();
}

/**
 * A roster can have thousands of rows, so each form is drawn only once it has been opened.
 * @param {Form} form
 * @param {GameEntry} game
 * @param {Found} found
 * @param {string} path
 * @param {Question[]} open
 */
function foundRow(form, game, found, path, open) {
  const { sheet, isWanted, wasOpened } = found;
  if (wasOpened) retotal(found);
  const waiting = openIn(found).length;
  return h(
    "article",
    { class: "found" },
    tickBox(
      [
        h("b", {}, sheet.name ?? "Unnamed"),
        waiting > 0 && h("mark", {}, waiting === 1 ? "A question" : `${waiting} questions`),
      ],
      isWanted,
      (on) => (found.isWanted = on),
    ),
    form.inputs([sideField(sheet)], sheet, { path }),
    summaryOf(game, found),
    h(
      "details",
      { class: "fold", open: wasOpened, ontoggle: () => (found.wasOpened = true) },
      h("summary", {}, "Correct it"),
      wasOpened &&
        h(
          "div",
          { class: "beside" },
          sourceOf(found.source, found.questions, open),
          h("div", {}, characterForm(form, game, sheet, { omitted: ["side"], path })),
        ),
    ),
  );
}

/**
 * @param {GameEntry} game
 * @param {Found} found
 */
function summaryOf(game, { sheet, totals }) {
  const numbers = game.character
    .filter(({ name, kind, rare }) => kind === "integer" && !rare && sheet[name] !== null)
    .map(({ name, label }) => `${label} ${sheet[name]}`);
  const attack = (/** @type {Data} */ { name, bonus }, /** @type {number} */ at) =>
    h(
      "li",
      {},
      h("b", {}, name ?? "An attack"),
      typeof bonus === "number" && ` ${signed(bonus)}`,
      totals[at] && `: ${totals[at]}`,
    );
  return h(
    "ul",
    { class: "summary" },
    h("li", {}, numbers.join(", ")),
    sheet.attacks.map(attack),
    sheet.other_traits.length > 0 && h("li", {}, `As text: ${sheet.other_traits.join(" • ")}`),
  );
}
