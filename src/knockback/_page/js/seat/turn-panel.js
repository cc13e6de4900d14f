// A player's turn before there is a target: the attack, whom it is for, and what else they can do.

/** @import { Data, Sheet } from "../types.js" */
/** @import { Seat } from "./seat.js" */

import { plate } from "../cast/rows.js";
import { areaOf, withAttack, withSpecial } from "../hit/draft.js";
import { spokenLength } from "../map/lengths.js";
import { distance } from "../map/shapes.js";
import { portraitOf } from "../picture/portraits.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { taskPanel } from "./frame.js";
import { propKeys } from "./props.js";

const MOST_TARGETS = 24;

/** @param {Seat} seat */
export function turnPanel(seat) {
  const { turn, view, who, game } = seat;
  const at = seat.combatant(who)?.at;
  const area = areaOf(turn.draft, view);
  const hint = area
    ? at
      ? `Tap the map where the ${area.shape} ${area.shape === "burst" ? "is centred" : "points"}.`
      : "Tap everyone in the area."
    : `Tap a target${at ? ", here or on the map" : ""}.`;
  const manoeuvres = seat.own.hero.manoeuvres.map((name) =>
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
    endTurnButton(seat),
  ];
  const deeds = manoeuvres.length > 0 && h("div", { class: "row deeds" }, manoeuvres);
  if (!may_attack) return taskPanel("spent", "Anything else?", deeds, buttons);
  return taskPanel(
    "turn",
    view.turns.round ? "Your turn!" : "What do you do?",
    [attackKeys(seat), h("p", { class: "hint" }, hint), targetKeys(seat), propKeys(seat), deeds],
    buttons,
  );
}

/** @param {Seat} seat */
export function movePanel({ turn, view, own }) {
  const { moveTo: to } = turn;
  const reach = `One move is ${spokenLength(own.hero.move_ft, view.units)}.`;
  return taskPanel(
    "move",
    "Move",
    h("p", { class: "hint" }, `Tap the map where you are going, or drag your figure. ${reach}`),
    [
      button("Back", () => turn.back()),
      button("Move here", () => turn.send({ do: "move", to }), { class: "primary", disabled: !to }),
    ],
  );
}

/** @param {Seat} seat */
export function endTurnButton({ turn, view }) {
  return (
    view.turns.round > 0 &&
    button("End my turn", () => turn.send({ do: "next" }), { class: "primary" })
  );
}

/** @param {Seat} seat */
export function attackKeys({ turn, own: { hero } }) {
  const { attack, special } = turn.draft;
  /** @type {(label: string, isOn: boolean, change: Parameters<typeof turn.change>[0]) => any} */
  const key = (label, isOn, change) =>
    button(label, () => turn.change(change), { "aria-pressed": String(isOn) });
  const keys = [
    ...hero.attacks.map((/** @type {Data} */ { name }, index) =>
      key(name ?? `Attack ${index + 1}`, !special && index === (attack ?? 0), (old) =>
        withAttack(old, index),
      ),
    ),
    ...hero.special_attacks.map((each) =>
      key(each.label, each.label === special, (old) => withSpecial(old, each)),
    ),
  ];
  const isChoice = keys.length > 1 || hero.special_attacks.length > 0;
  return (
    isChoice && h("div", { class: "row attacks", role: "group", "aria-label": "Attack" }, keys)
  );
}

/**
 * Foes who still stand come first, and the nearest of those first.
 * @param {Seat} seat
 */
export function targetKeys(seat) {
  const { turn, view, who } = seat;
  const from = seat.combatant(who)?.at;
  const rankOf = (/** @type {Sheet} */ { id }) =>
    2 * +view.status[id].out + +(view.status[id].camp !== "foe");
  const gapOf = (/** @type {Sheet} */ { at }) => (from && at ? distance(from, at) : 0);
  const keys = view.combatants
    .filter(({ id }) => id !== who)
    .sort((a, b) => rankOf(a) - rankOf(b) || gapOf(a) - gapOf(b))
    .filter(({ at }, index) => index < MOST_TARGETS || !(from && at)) // the map has the rest
    .map(({ id, name, portrait }) =>
      button(
        plate(
          name,
          view.status[id].camp,
          view.status[id].out && "out",
          portraitOf({ portrait }, view),
        ),
        () => turn.pick(id),
        {
          key: id,
          class: "figure",
          "aria-label": `Target ${name}`,
          "aria-pressed": String(turn.draft.targets.includes(id)),
        },
      ),
    );
  return h("div", { class: "figures targets" }, keys);
}
