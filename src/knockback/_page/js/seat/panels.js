// A seat's panel: whichever one thing is the player's to do now.

/** @import { Child } from "../ui/dom.js" */
/** @import { Seat } from "./seat.js" */

import { otherTraits, plate } from "../cast/rows.js";
import { isReady } from "../hit/draft.js";
import { portraitOf } from "../picture/portraits.js";
import { button, smallButton } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { taskPanel } from "./frame.js";
import { hitPanel } from "./hit-panel.js";
import { seatsMoreButton } from "./more.js";
import { endTurnButton, movePanel, turnPanel } from "./turn-panel.js";

/**
 * @param {Seat} seat
 * @returns {Child}
 */
export function seatPanels(seat) {
  const props = { key: "changed", class: "panel changed", role: "status" };
  const changed = h("p", props, "The GM changed what you sent before playing it.");
  return [seat.own.changed && changed, seat.dice.lastRoll(), task(seat), heroStrip(seat)];
}

/** @param {Seat} seat */
function task(seat) {
  const { own, turn, view } = seat;
  if (own.hero.questions.length) return seat.dice.draw(own.hero.questions);
  if (own.proposed)
    return taskPanel(
      "proposed",
      "Sent to the GM",
      null,
      button("Take it back", () => seat.withdraw()),
    );
  if (seat.mayAct)
    return (turn.isMoving ? movePanel : isReady(turn.draft) ? hitPanel : turnPanel)(seat);
  if (own.hero.may_step_in) {
    const stepIn = button("Step in", () => turn.send({ do: "step_in" }), { class: "primary" });
    return taskPanel("delaying", "You are biding your time", null, stepIn);
  }
  if (!own.hero.may_act) return null;
  if (own.hero.waits) return taskPanel("waits", "Waiting for dice", null, null);
  const why = view.status[seat.who] ? "You are out of the fight" : "Tell the GM what you do";
  return taskPanel("unable", why, null, endTurnButton(seat));
}

/** @param {Seat} seat */
function heroStrip(seat) {
  const name = seat.combatant(seat.who)?.name ?? "You are hidden";
  const numbers = seat.own.hero.counters.map(({ label, value }) => `${label} ${value}`);
  const { questions } = seat.own.hero;
  const chips = (seat.view.status[seat.who]?.chips ?? []).map(({ label, cause, until }) =>
    h(
      "li",
      {},
      h("span", { class: "chip" }, label),
      " ",
      [cause, until].filter(Boolean).join(", "),
    ),
  );
  const isIdle = !seat.mayAct && !seat.own.proposed && !questions.length;
  const leave = () =>
    formDialog(
      { title: "Leave your seat?", kind: "brief" },
      () => h("p", {}, "Anyone with the players' link can then take it."),
      { Leave: () => seat.leave(), Stay: async () => {} },
    );
  return h(
    "section",
    { class: "panel own", "aria-label": "Your hero" },
    h(
      "div",
      { class: "nameplate" },
      plate(
        name,
        "hero",
        numbers.join(" · "),
        portraitOf(seat.combatant(seat.who) ?? {}, seat.view),
      ),
    ),
    isIdle && seatsMoreButton(seat, { class: "small" }),
    smallButton("Leave", leave, "Leave your seat"),
    chips.length > 0 && h("ul", { "aria-label": "Your conditions" }, chips),
    otherTraits(seat.own.hero),
  );
}
