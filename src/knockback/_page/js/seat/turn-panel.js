// A player's turn before there is a target: the attack, whom it is for, and what else they can do.

/** @import { Data } from "../types.js" */
/** @import { Seat } from "./seat.js" */

import { usual } from "../actions/more.js";
import { othersFor } from "../actions/parts.js";
import { plate } from "../cast/rows.js";
import { areaOf, isFollowUp, withAttack, withSpecial } from "../hit/draft.js";
import { spokenLength } from "../map/lengths.js";
import { portraitOf } from "../picture/portraits.js";
import { button, hint, toggleButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { taskPanel } from "./frame.js";
import { seatsMoreButton } from "./more.js";
import { propKeys } from "./props.js";

const MOST_TARGETS = 24;

/** @param {Seat} seat */
export function turnPanel(seat) {
  const { turn, view, who, game } = seat;
  const at = seat.combatant(who)?.at;
  const area = areaOf(turn.draft, view);
  const words = area
    ? at
      ? `Tap the map where the ${area.shape} ${area.shape === "burst" ? "is centred" : "points"}.`
      : "Tap everyone in the area."
    : `Tap a target${at ? ", here or on the map" : ""}.`;
  const manoeuvres = usual(game, seat.own.hero.manoeuvres).map((name) =>
    button(
      [
        game.manoeuvres[name],
        view.turns.round > 0 && game.ends_turn.includes(name) && h("small", {}, " ends your turn"),
      ],
      () => turn.send({ do: "manoeuvre", name }),
      { key: name },
    ),
  );
  const { may_attack, may_move } = seat.own.hero;
  const buttons = [
    at && may_move && button("Move", () => turn.startMove(null)),
    seatsMoreButton(seat),
    endTurnButton(seat),
  ];
  const deeds = manoeuvres.length > 0 && h("div", { class: "row deeds" }, manoeuvres);
  const left = [attackKeys(seat), deeds];
  if (!may_attack) return taskPanel("spent", "Anything else?", left.some(Boolean) && left, buttons);
  return taskPanel(
    "turn",
    seat.own.hero.may_end_turn
      ? "Your turn!"
      : view.turns.round
        ? "One action!"
        : "What do you do?",
    [attackKeys(seat), hint(words), targetKeys(seat), propKeys(seat), deeds],
    buttons,
  );
}

/** @param {Seat} seat */
export function movePanel({ turn, view, own }) {
  const { moveTo: to } = turn;
  const { move_ft, leap_ft } = own.hero;
  const [move, leap] = [move_ft, leap_ft].map((feet) => spokenLength(feet, view.units));
  const reach =
    leap_ft >= move_ft
      ? `One move is a leap of up to ${leap}.`
      : `One move is ${move}${leap_ft ? `, or a leap of ${leap}` : ""}.`;
  return taskPanel(
    "move",
    "Move",
    hint(`Tap the map where you are going, or drag your figure. ${reach}`),
    [
      button("Back", () => turn.back()),
      button("Move here", () => turn.send({ do: "move", to }), { class: "primary", disabled: !to }),
    ],
  );
}

/** @param {Seat} seat */
export function endTurnButton({ turn, own }) {
  return (
    own.hero.may_end_turn &&
    button("End my turn", () => turn.send({ do: "next" }), { class: "primary" })
  );
}

/** @param {Seat} seat */
export function attackKeys({ turn, own: { hero } }) {
  const { attack, special } = turn.draft;
  /** @type {(label: string, isOn: boolean, change: Parameters<typeof turn.change>[0]) => any} */
  const key = (label, isOn, change) => toggleButton(label, isOn, () => turn.change(change));
  const specials = hero.special_attacks.filter((each) => hero.may_attack || isFollowUp(each));
  const keys = [
    ...(hero.may_attack ? hero.attacks : []).map((/** @type {Data} */ { name }, index) =>
      key(name ?? `Attack ${index + 1}`, !special && index === (attack ?? 0), (old) =>
        withAttack(old, index),
      ),
    ),
    ...specials.map((each) =>
      key(each.label, each.label === special, (old) => withSpecial(old, each)),
    ),
  ];
  const isChoice = keys.length > 1 || specials.length > 0;
  return (
    isChoice && h("div", { class: "row attacks", role: "group", "aria-label": "Attack" }, keys)
  );
}

/** @param {Seat} seat */
export function targetKeys(seat) {
  const { turn, view, who } = seat;
  const from = seat.combatant(who)?.at;
  const keys = othersFor(view, who, "foe")
    .filter(({ at }, index) => index < MOST_TARGETS || !(from && at)) // the map has the rest
    .map(({ id, name, portrait }) =>
      toggleButton(
        plate(
          name,
          view.status[id].camp,
          view.status[id].out && "out",
          portraitOf({ portrait }, view),
        ),
        turn.draft.targets.includes(id),
        () => turn.pick(id),
        { key: id, class: "figure abreast", "aria-label": `Target ${name}` },
      ),
    );
  return h("div", { class: "figures targets" }, keys);
}
