// A player's hit, between the target and sending it: the trade, and how far it throws.

/** @import { Data, Prospect } from "../types.js" */
/** @import { Seat } from "./seat.js" */

import { modifiersIn } from "../actions/manoeuvre.js";
import { usual } from "../actions/more.js";
import { aimControls } from "../hit/aim.js";
import { areaOf, isThrow, withValues } from "../hit/draft.js";
import { distanceWords } from "../hit/forecast.js";
import { modifiersHeading, overreach, playersChoices } from "../hit/modifiers.js";
import { thingIn } from "../hit/things.js";
import { trades } from "../hit/trades.js";
import { sideView } from "../map/side-view.js";
import { liftButtons } from "../props/wielding.js";
import { chanceList } from "../ruling/chances.js";
import { button, fold, hint, row, warning } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { Form } from "../ui/form.js";
import { taskPanel } from "./frame.js";
import { seatsMoreButton } from "./more.js";
import { attackKeys, targetKeys } from "./turn-panel.js";

/** @param {Seat} seat */
export function hitPanel(seat) {
  const { turn, view, own } = seat;
  const { draft, preview, targets } = turn;
  const form = new Form(preview.refusal, view.units);
  const away = targets.length === 1 && turn.option?.prospects.at(0)?.distance?.words;
  const whom = targets.length === 1 ? thingIn(view, targets[0])?.name : `${targets.length} targets`;
  return taskPanel(
    "hit",
    ["You", h("i", {}, " vs "), whom, away && h("small", {}, ` ${away} away`)],
    [
      liftButtons(turn, (deed) => turn.send({ do: "manoeuvre", ...deed })),
      attackKeys(seat),
      areaOf(draft, view) && !draft.areaAt && targetKeys(seat),
      trades(turn),
      isThrow(draft) && aimControls(turn),
      forecast(seat),
      modifiers(seat, form),
      row(targetedButtons(seat), seatsMoreButton(seat)),
    ],
    [
      overreach(turn),
      form.problem(),
      button("Back", () => turn.back()),
      button(own.trusted ? "Attack!" : "Send to the GM", () => turn.sendAttack(), {
        key: "send",
        class: "primary big",
        disabled: Boolean(preview.answer?.overreach),
      }),
    ],
  );
}

/** @param {Seat} seat */
function forecast(seat) {
  const { option, preview, draft } = seat.turn;
  const prospects = option?.prospects ?? [];
  const warnings = new Set(
    prospects.flatMap(({ distance, warnings }) => [
      ...(distance?.warning ? [distanceWords(distance)] : []),
      ...warnings,
    ]),
  );
  const line = (/** @type {Prospect} */ { target, paths }) => [
    h("dt", {}, thingIn(seat.view, target)?.name),
    h("dd", {}, paths.at(-1)?.distance),
  ];
  return h(
    "div",
    {
      class: classes("forecast", preview.refusal && "refused"),
      "aria-busy": String(Boolean(preview.loading)),
    },
    option && !prospects.length && hint("It catches nobody whom you can see."),
    draft.areaAt || prospects.length > 1
      ? h("dl", { class: "caught" }, prospects.map(line))
      : prospects.map((each) => flight(seat, each)),
    [...warnings].map(warning),
  );
}

/**
 * @param {Seat} seat
 * @param {Prospect} prospect
 */
function flight({ view }, { paths, chances }) {
  const { why, crashes, side } = paths[paths.length - 1];
  const reaches = paths.map(({ distance, label }) =>
    h("span", {}, h("b", {}, distance), paths.length > 1 && label),
  );
  const struck = crashes.map(({ label, broke }) => `${broke ? "through" : "into"} ${label}`);
  return [
    h("div", { class: "reach" }, reaches, h("small", {}, struck.join(", ") || why)),
    side && sideView(side, view.units),
    chances.length > 0 && chanceList(chances),
  ];
}

/**
 * @param {Seat} seat
 * @param {Form} form
 */
function modifiers({ turn, game }, form) {
  const { choices } = turn.draft;
  const fields = playersChoices(game);
  const set = (/** @type {Data} */ values) =>
    turn.change((old) => withValues(old, "choices", values));
  const parts = [!isThrow(turn.draft) && aimControls(turn), form.inputs(fields, choices, { set })];
  return parts.some(Boolean) && fold(modifiersHeading(fields, choices), parts);
}

/**
 * What can be done to one target, in place of the attack.
 * @param {Seat} seat
 */
function targetedButtons({ turn, game, own, view }) {
  const { targets, areaAt, special } = turn.draft;
  if (thingIn(view, targets[0])?.sort !== "combatant") return null;
  if (targets.length !== 1 || areaAt || special) return null;
  const choices = modifiersIn(playersChoices(game), turn.draft.choices);
  return usual(game, own.hero.targeted).map((name) =>
    button(`${game.manoeuvres[name]} instead`, () =>
      turn.send({ do: "manoeuvre", name, target: targets[0], choices }),
    ),
  );
}
