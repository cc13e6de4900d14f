// The quick ruling: a few numbers in, the card and the odds out. It needs no fight.

/** @import { Catalogue, Data, GameEntry } from "./types.js" */
/** @import { QuickRuling } from "./quick/result.js" */

import { askingChoices } from "./dice/questions.js";
import { tradeButtons } from "./hit/trades.js";
import { quickForm } from "./quick/form.js";
import { resultPanels } from "./quick/result.js";
import { rollHit } from "./quick/rolling.js";
import { loadSheets, opening, requestOf, saveSheets } from "./quick/sheets.js";
import { call, randomInteger } from "./server/api.js";
import { Lookup } from "./server/lookup.js";
import { button, logo } from "./ui/controls.js";
import { byId, classes, h, render } from "./ui/dom.js";
import { Form, formElement, isValid } from "./ui/form.js";
import { keepDrawn, redraw } from "./ui/redraw.js";
import { attempt } from "./ui/toast.js";

/** @type {Catalogue} */
const catalogue = await call("GET", "/catalogue");
const state = loadSheets(catalogue);
/** @type {Lookup<QuickRuling>} */
const card = new Lookup((body) => call("POST", "/card", { body }), redraw);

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

/** @param {QuickRuling} ruling */
function chosenIndex({ options, suggested }) {
  return Math.min(state.sheets[state.game].option ?? suggested, options.length - 1);
}

/** @param {number | null} seed */
async function roll(seed) {
  card.retry();
  await card.loading;
  if (!card.answer || card.refusal) return;
  const game = shownGame();
  const request = requestOf(game, state.sheets[game.name]);
  const declared = card.answer.options[chosenIndex(card.answer)].choices;
  /** @type {Data} */
  const choices = { ...request.choices, ...askingChoices(game), ...declared };
  await attempt(() => rollHit({ ...request, choices, seed }, game, catalogue));
}

function screen() {
  const game = catalogue.games[state.game];
  const sheet = state.sheets[game.name];
  saveSheets(state);
  card.ask(requestOf(game, sheet));
  const form = new Form(card.refusal, sheet.units);
  const inputs = quickForm(form, game, catalogue, sheet);
  const ruling = card.refusal ? null : card.answer;
  const index = ruling ? chosenIndex(ruling) : 0;
  const choose = (/** @type {number} */ option) => (sheet.option = option);
  const tabs = Object.values(catalogue.games).map((each) =>
    button(each.title, () => showGame(each), { "aria-pressed": String(each === game) }),
  );
  const startOver = button("Start over", () => (state.sheets[game.name] = opening(game)), {
    class: "small",
  });
  return [
    h("header", { class: "bar" }, logo(null), h("h1", {}, "Quick ruling"), h("nav", {}, tabs)),
    formElement(
      { key: game.name, class: classes("quick", card.loading && "awaiting") },
      () => {},
      h(
        "div",
        { class: "verdict" },
        form.problem() || h("p", { role: "status" }, ruling?.cards[index].headline),
        button("Roll it!", (event) => isValid(event) && roll(randomInteger()), {
          class: "primary",
        }),
        button("Real dice", (event) => isValid(event) && roll(null)),
      ),
      h(
        "section",
        { class: "panel" },
        card.answer &&
          card.answer.options.length > 1 && [
            h("h2", {}, "The trade"),
            tradeButtons(
              card.answer.options,
              card.answer.options[chosenIndex(card.answer)],
              choose,
            ),
          ],
        inputs,
        startOver,
      ),
      h(
        "div",
        { class: "result" },
        ruling && resultPanels(ruling, index, choose, shownGame(), catalogue, sheet.units),
      ),
    ),
  ];
}

keepDrawn(() => render(byId("app"), screen()));
