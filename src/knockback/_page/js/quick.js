// The quick ruling: a few numbers in, the card and the odds out. It needs no fight.

/** @import { Catalogue, Data, GameEntry, QuickRuling } from "./types.js" */
/** @import { Child } from "./ui/dom.js" */

import { askingChoices } from "./dice/questions.js";
import { chosenIndex } from "./hit/draft.js";
import { tradeButtons } from "./hit/trades.js";
import { quickForm } from "./quick/form.js";
import { linkOf, readLink } from "./quick/link.js";
import { resultPanels } from "./quick/result.js";
import { rollHit } from "./quick/rolling.js";
import { loadSheets, opening, requestOf, saveSheets } from "./quick/sheets.js";
import { call, randomInteger } from "./server/api.js";
import { host } from "./server/host.js";
import { Lookup } from "./server/lookup.js";
import { refusalOf } from "./server/refusal.js";
import { copy } from "./ui/clipboard.js";
import { button, logo, problem, smallButton, toggleButton } from "./ui/controls.js";
import { byId, classes, h, render } from "./ui/dom.js";
import { Form, formElement, isValid } from "./ui/form.js";
import { keepDrawn, redraw } from "./ui/redraw.js";
import { attempt } from "./ui/toast.js";

/** @type {Catalogue} */
const catalogue = await call("GET", "/catalogue");
let state = loadSheets(catalogue);
/** A sheet that came in someone's link is kept in the address only, so it replaces nothing. */
let isOwn = true;
/** @type {string | null} */
let badLink = null;
let followed = "";
/** @type {Lookup<QuickRuling>} */
const card = new Lookup((body) => call("POST", "/card", { body }), redraw);

function followLink() {
  // A box that is being typed in would keep its text.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  followed = location.hash;
  state = loadSheets(catalogue);
  badLink = null;
  isOwn = ["", linkOf(state.game, state.sheets[state.game])].includes(location.hash);
  card.ask(null);
  redraw();
  if (isOwn) return;
  try {
    const { game, sheet } = readLink(location.hash, catalogue);
    state = { game, sheets: { ...state.sheets, [game]: sheet } };
  } catch (error) {
    badLink = refusalOf(error).message;
  }
}

function remember() {
  if (location.hash !== followed) return; // a link has just been opened
  if (isOwn) saveSheets(state);
  const link = linkOf(state.game, state.sheets[state.game]);
  try {
    if (link !== location.hash) history.replaceState(null, "", link);
    followed = location.hash;
  } catch {} // Safari allows only so many changes at a time, and the next drawing tries again
}

/** One line for a chat. It waits for the last thing that was typed. */
async function resultLine() {
  await card.loading;
  const { answer, refusal } = card;
  if (refusal || !answer) throw refusal;
  return answer.cards[chosenIndex(state.sheets[state.game], answer)].headline;
}

/** @param {GameEntry} game */
function showGame({ name }) {
  if (name !== state.game) card.ask(null);
  state.game = name;
}

/** The game that is shown, with its rules in the numbers of the house rules. */
function shownGame() {
  const game = catalogue.games[state.game];
  return { ...game, rules: { ...game.rules, ...card.answer?.rules } };
}

/** @param {number | null} seed */
async function roll(seed) {
  card.retry();
  await card.loading;
  if (!card.answer || card.refusal) return;
  const game = shownGame();
  const request = requestOf(game, state.sheets[game.name]);
  const declared = card.answer.options[chosenIndex(state.sheets[state.game], card.answer)].choices;
  /** @type {Data} */
  const choices = { ...request.choices, ...askingChoices(game), ...declared };
  await attempt(() => rollHit({ ...request, choices, seed }, game, catalogue));
}

function screen() {
  const game = catalogue.games[state.game];
  const sheet = state.sheets[game.name];
  remember();
  card.ask(requestOf(game, sheet));
  const form = new Form(card.refusal, sheet.units);
  const inputs = quickForm(form, game, catalogue, sheet);
  const { answer } = card;
  const ruling = card.refusal ? null : answer;
  const index = answer ? chosenIndex(sheet, answer) : 0;
  const choose = (/** @type {number} */ option) => (sheet.option = option);
  const tabs = Object.values(catalogue.games).map((each) =>
    toggleButton(each.title, each === game, () => showGame(each)),
  );
  const startOver = smallButton("Start over", () => (state.sheets[game.name] = opening(game)));
  const copyLink = () => copy(Promise.resolve(location.href), "Copied a link to this set-up.");
  return [
    bar(tabs),
    formElement(
      { key: game.name, class: classes("quick stack", card.loading && "awaiting") },
      h(
        "div",
        { class: "verdict row" },
        form.problem() || h("p", { role: "status" }, ruling?.cards[index].headline),
        button("Roll it!", (event) => isValid(event) && roll(randomInteger()), {
          class: "primary",
        }),
        button("Real dice", (event) => isValid(event) && roll(null)),
        button("Copy", () => attempt(() => copy(resultLine())), {
          disabled: !ruling,
          title: "This line, for a chat",
        }),
      ),
      h(
        "section",
        { class: "panel stack" },
        answer &&
          answer.options.length > 1 && [
            h("h2", {}, "The trade"),
            tradeButtons(answer.options, answer.options[index], choose),
          ],
        inputs,
        h("footer", {}, smallButton("Link to this", copyLink), startOver),
      ),
      h(
        "div",
        { class: "result stack" },
        ruling && resultPanels(ruling, index, choose, shownGame(), catalogue, sheet.units),
      ),
    ),
  ];
}

/** @param {Child} tabs */
function bar(tabs) {
  const title = h("h1", {}, "Quick ruling");
  return h("header", { class: "bar" }, logo(null), title, host.fromQuick?.(), h("nav", {}, tabs));
}

function refusedLink() {
  const goOn = button("Go on without it", () => (location.hash = ""));
  const verdict = h("div", { class: "verdict row" }, problem(badLink, goOn));
  return [bar(null), h("div", { class: "quick stack" }, verdict)];
}

followLink();
addEventListener("hashchange", followLink);
keepDrawn(() => render(byId("app"), badLink ? refusedLink() : screen()));
