// A player's hit, between the target and sending it: the trade, and how far it throws.

/** @import { Prospect } from "../types.js" */
/** @import { Seat } from "./seat.js" */

import { modifiersIn } from "../actions/manoeuvre.js";
import { usual } from "../actions/more.js";
import { aimControls } from "../hit/aim.js";
import { areaOf, isThrow } from "../hit/draft.js";
import { distanceWords, opponents, reaches } from "../hit/forecast.js";
import { modifiersFold, overreach, playersChoices } from "../hit/modifiers.js";
import { thingIn } from "../hit/things.js";
import { trades } from "../hit/trades.js";
import { sideView } from "../map/side-view.js";
import { liftButtons } from "../props/wielding.js";
import { chanceList } from "../ruling/chances.js";
import { button, hint, row, warning } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { Form } from "../ui/form.js";
import { taskPanel } from "./frame.js";
import { seatsMoreButton } from "./more.js";
import { attackKeys, targetKeys } from "./turn-panel.js";

/** @param {Seat} seat */
export function hitPanel(seat) {
  const { turn, view, own } = seat;
  const { draft, preview } = turn;
  const form = new Form(preview.refusal, view.units);
  return taskPanel(
    "hit",
    ["You", h("i", {}, " vs "), opponents(turn)],
    [
      liftButtons(turn, (deed) => turn.send({ do: "manoeuvre", ...deed })),
      attackKeys(seat),
      areaOf(draft, view) && !draft.areaAt && targetKeys(seat),
      trades(turn),
      isThrow(draft) && aimControls(turn),
      forecast(seat),
      modifiersFold(turn, form, playersChoices(seat.game)),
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
  const kind = classes("forecast", preview.refusal && "refused");
  return h(
    "div",
    { class: kind, "aria-busy": String(Boolean(preview.loading)) },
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
  const struck = crashes.map(({ label, broke }) => `${broke ? "through" : "into"} ${label}`);
  return [
    h("div", { class: "reach abreast" }, reaches(paths), h("small", {}, struck.join(", ") || why)),
    side && sideView(side, view.units),
    chances.length > 0 && chanceList(chances),
  ];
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
