// What a player can do besides attacking and moving.

/** @import { Doer, Entry } from "../actions/more.js" */
/** @import { Field } from "../ui/fields.js" */
/** @import { Props } from "../ui/dom.js" */
/** @import { Seat } from "./seat.js" */

import { proposeCheck } from "../actions/check.js";
import { moreButton } from "../actions/more.js";
import { frameOf } from "../actions/parts.js";
import { playersChoices } from "../hit/modifiers.js";
import { labelled } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { ownField } from "../ui/fields.js";
import { box } from "../ui/form.js";

const PROPOSE = "Send to the GM";
const DEED = ownField("text", "What do you do?", "text", { default: "", required: true });
const TRIGGER = ownField("text", "What are you waiting for?", "text", { default: "" });

/**
 * @param {Seat} seat
 * @param {Props} [props]
 */
export function seatsMoreButton(seat, props) {
  const { turn, game, who } = seat;
  /** @type {Doer} */
  const doer = {
    fight: seat,
    setup: turn,
    who,
    modifiers: playersChoices(game),
    offered: () => (seat.mayAct ? [...seat.own.hero.targeted, ...seat.own.hero.manoeuvres] : []),
    entries: () => entries(seat, doer),
    act: (action) => turn.send(action),
    buttons: (action) => {
      const isFree = seat.own.trusted && action().do !== "check";
      return { [isFree ? "Do it!" : PROPOSE]: () => turn.play(action()) };
    },
  };
  return moreButton(doer, props);
}

/**
 * A check and something else are only proposed, so they need not wait for the hero's turn.
 * @param {Seat} seat
 * @param {Doer} doer
 */
function entries(seat, doer) {
  const { may_delay, may_end_turn, may_attack, traits } = seat.own.hero;
  const ready = () => askLine(seat, "ready an action", TRIGGER, 150, "Ready", "ready");
  const describe = () => askLine(seat, "something else", DEED, 300, PROPOSE, "describe");
  /** @type {(Entry | false)[]} */
  const all = [
    seat.mayAct && may_delay && ["Delay", () => doer.act({ do: "delay" })],
    seat.mayAct && may_end_turn && may_attack && ["Ready an action…", ready],
    ["A check…", () => proposeCheck(doer, traits)],
    ["Something else…", describe],
  ];
  return all.filter((each) => each !== false);
}

/**
 * @param {Seat} seat
 * @param {string} title
 * @param {Field} field
 * @param {number} maxlength
 * @param {string} label of its button
 * @param {string} kind of action
 */
function askLine(seat, title, field, maxlength, label, kind) {
  let text = "";
  const input = () => box(field, text, (line) => (text = line), { maxlength, pattern: ".*\\S.*" });
  formDialog(frameOf({ fight: seat, who: seat.who }, title), () => labelled(field.label, input()), {
    [label]: () => seat.turn.play({ do: kind, text }),
  });
}
