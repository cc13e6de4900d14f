// The GM's list of combatants, with turns and one-click actions.

/** @import { Draft } from "../hit/draft.js" */
/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Chip, Sheet, View } from "../types.js" */
/** @import { App } from "../gm/app.js" */

import { presence } from "../hosting/share.js";
import { button, stepper } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { classes, h } from "../ui/dom.js";
import { deedButton, deedButtons, mishapButtons } from "./deeds.js";
import { editCombatant } from "./edit.js";
import { castList } from "./group.js";
import { typeInitiative } from "./initiative.js";
import { remind } from "./remind.js";
import { openRoster } from "./roster.js";
import { nameplate } from "./rows.js";

/** @typedef {(id: number, event: MouseEvent) => void} Pick */

export const NEXT_TURN = { do: "next", wait: true };

/**
 * @param {App} app
 * @param {LiveFight} fight
 * @param {Draft} draft
 * @param {Pick} pick
 */
export function castPanel(app, fight, draft, pick) {
  const { view } = fight;
  const { round } = view.turns;
  const isEmpty = view.combatants.length === 0;
  const turn = round
    ? button("Next turn", () => fight.act(NEXT_TURN), { key: "turn", class: "primary", title: "N" })
    : button("Roll initiative", () => fight.act({ do: "initiative" }), { key: "turn" });
  const up = h("small", { class: "who-is-up" }, fight.combatant(view.turns.current)?.name);
  const content = (/** @type {Sheet} */ combatant) => row(fight, draft, combatant, pick);
  return h(
    "section",
    { class: "panel roll-call", "aria-label": "Combatants" },
    h("header", {}, h("h2", {}, round ? `Round ${round}` : "Cast", up), !isEmpty && turn),
    castList(view, content, (member) => isInPlay(view, draft, member)),
    h(
      "footer",
      {},
      button("+ Add", () => openRoster(app), { class: isEmpty && "primary" }),
      button("Initiative", () => typeInitiative(fight), { disabled: isEmpty }),
      button("End the scene", () => endScene(fight), { disabled: isEmpty }),
    ),
  );
}

/** @param {LiveFight} fight */
function endScene(fight) {
  const words = "Everyone shakes off all harm and every condition, and initiative ends.";
  formDialog({ title: "End the scene?", kind: "brief" }, () => h("p", {}, words), {
    "End it": () => fight.play({ do: "recover" }),
    "Play on": async () => {},
  });
}

/**
 * Whether it is up or picked.
 * @param {View} view
 * @param {Draft} draft
 * @param {Sheet} combatant
 */
function isInPlay({ turns }, { attacker, targets }, { id }) {
  return [turns.current, attacker, ...targets].includes(id);
}

/**
 * @param {LiveFight} fight
 * @param {Draft} draft
 * @param {Sheet} combatant
 * @param {Pick} pick
 */
function row(fight, draft, combatant, pick) {
  const { view } = fight;
  const { id, name } = combatant;
  const { chips, counters, off_map } = view.status[id];
  const part = draft.attacker === id ? "attacker" : draft.targets.includes(id) && "target";
  const total = h("data", { title: "Initiative" }, view.turns.totals?.[id]);
  const place = off_map ? "Bring back" : !combatant.at && "Put on map";
  const steppers = counters
    .filter(({ value }) => value !== 0 || isInPlay(view, draft, combatant))
    .map(({ field, label, value }) =>
      stepper(`${label}: ${name}`, [`${label} `, h("b", {}, value)], (by) =>
        fight.act({ do: "adjust", who: id, field, by }),
      ),
    );
  const seat = fight.hosting.seatOf(id);
  const notes = [part && h("em", {}, part), seat && presence(seat)];
  return [
    button([nameplate(view, combatant, notes), total], (event) => pick(id, event), {
      class: "nameplate",
      "aria-pressed": String(Boolean(part)),
    }),
    button("+", () => remind(fight, combatant), {
      class: "quiet plus",
      title: "Add a condition or a reminder",
      "aria-label": `Remember: ${name}`,
    }),
    button("✎", () => editCombatant(fight, combatant), {
      class: "quiet",
      title: "Edit",
      "aria-label": `Edit: ${name}`,
    }),
    h(
      "div",
      { class: "row" },
      steppers,
      chips.map((chip) => chipButton(fight, combatant, chip)),
      deedButtons(fight, combatant, view.turns.current === id ? "manoeuvres" : "everyday"),
      part && mishapButtons(fight, combatant),
      place && deedButton(combatant, place, () => fight.act({ do: "recall", who: id })),
    ),
  ];
}

/**
 * @param {LiveFight} fight
 * @param {Sheet} combatant
 * @param {Chip} chip
 */
function chipButton(fight, { name }, { label, clear, secret, until }) {
  return button(
    [label, until && h("small", {}, ` ${until}`), " ×"],
    () => clear && fight.act(clear),
    {
      key: label,
      class: classes("chip", secret && "secret"),
      title: secret && "Players do not see this",
      "aria-label": `Clear ${label}: ${name}`,
    },
  );
}
