// The GM's list of combatants, with turns and one-click actions.

/** @import { Draft } from "../hit/draft.js" */
/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Chip, Sheet, View } from "../types.js" */
/** @import { Table } from "../gm/screen.js" */

import { presence } from "../hosting/share.js";
import { button, heading, row, stepper, toggleButton } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { deedButton, deedButtons, mishapButtons } from "./deeds.js";
import { editCombatant } from "./edit.js";
import { castList } from "./group.js";
import { typeInitiative } from "./initiative.js";
import { remind } from "./remind.js";
import { openRoster } from "./roster.js";
import { initiativeOf, nameplate, otherTraits } from "./rows.js";
import { endScene, nextScene } from "./scenes.js";
import { actionsNote, nextTurn, turnButtons } from "./turns.js";

/** @param {Table} table */
export function castPanel(table) {
  const { fight, lineUp } = table;
  const { view } = fight;
  const { round } = view.turns;
  const isEmpty = view.combatants.length === 0;
  const turn = round
    ? button("Next turn", () => nextTurn(fight), { key: "turn", class: "primary", title: "N" })
    : button("Roll initiative", () => fight.act({ do: "initiative" }), { key: "turn" });
  const first = fight.combatant(view.turns.current);
  const up = h(
    "small",
    { class: "who-is-up" },
    view.turns.up.length > 1 ? first?.group : first?.name,
  );
  const forGroup = (/** @type {Sheet[]} */ members) =>
    row(turnButtons(fight, members, String(members[0].group), { whole: true, own: false }));
  const content = (/** @type {Sheet} */ combatant, isMember = false) =>
    combatantRow(table, combatant, isMember);
  return h(
    "section",
    { class: "panel roll-call", "aria-label": "Combatants" },
    heading([round ? `Round ${round}` : "Cast", up], !isEmpty && turn),
    castList(view, content, (member) => isInPlay(view, lineUp.draft, member), forGroup),
    h(
      "footer",
      {},
      button("+ Add", openRoster, { class: isEmpty && "primary" }),
      button("Initiative", () => typeInitiative(fight), { disabled: isEmpty }),
      button("End the scene", () => endScene(fight), { class: "scene", disabled: isEmpty }),
      button("Next scene", () => nextScene(fight), { class: "scene", disabled: isEmpty }),
    ),
  );
}

/**
 * Whether it is picked, or has something to do by itself. A group that is up stays one row.
 * @param {View} view
 * @param {Draft} draft
 * @param {Sheet} combatant
 */
function isInPlay({ turns: { up, readied, granted }, status }, { attacker, targets }, { id }) {
  const isNeeded = up.includes(id) && (up.length === 1 || status[id].everyday.length > 0);
  return isNeeded || id in granted || [attacker, ...targets, ...readied].includes(id);
}

/**
 * @param {Table} table
 * @param {Sheet} combatant
 * @param {boolean} isMember under its group's heading
 */
function combatantRow(table, combatant, isMember) {
  const { fight, draft } = table.lineUp;
  const { view } = fight;
  const { id, name } = combatant;
  const { chips, counters, off_map } = view.status[id];
  const part = draft.attacker === id ? "attacker" : draft.targets.includes(id) && "target";
  const total = initiativeOf(view, [combatant]);
  const { up } = view.turns;
  const isActing = up.includes(id) && (up.length === 1 || part === "attacker");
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
  const actions = actionsNote(view, id);
  return [
    toggleButton(
      [nameplate(view, combatant, notes, actions), total],
      Boolean(part),
      (event) => table.pick(id, event),
      { class: "nameplate" },
    ),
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
    row(
      steppers,
      chips.map((chip) => chipButton(fight, combatant, chip)),
      deedButtons(fight, combatant, isActing ? "manoeuvres" : "everyday"),
      turnButtons(fight, [combatant], name, {
        whole: !isMember,
        own: isActing || !up.includes(id),
      }),
      part && mishapButtons(fight, combatant),
      place && deedButton(combatant, place, () => fight.act({ do: "recall", who: id })),
    ),
    part && otherTraits(combatant),
  ];
}

/**
 * @param {LiveFight} fight
 * @param {Sheet} combatant
 * @param {Chip} chip
 */
function chipButton(fight, { name }, { label, clear, secret, cause, until }) {
  const why = [cause, until].filter(Boolean).join(", ");
  return button([label, why && h("small", {}, ` ${why}`), " ×"], () => clear && fight.act(clear), {
    key: `${label} ${clear?.key}`,
    class: classes("chip", secret && "secret"),
    title: secret && "Players do not see this",
    "aria-label": `Clear ${label}: ${name}`,
    "aria-description": why || null,
  });
}
