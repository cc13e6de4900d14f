// The GM's list of combatants, with turns and one-click actions.

/** @import { Draft } from "../hit/draft.js" */
/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { App, Combatant, Data } from "../types.js" */

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { editCombatant } from "./edit.js";
import { typeInitiative } from "./initiative.js";
import { openRoster } from "./roster.js";
import { castList, nameplate } from "./rows.js";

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
  return h(
    "section",
    { class: "panel roll-call", "aria-label": "Combatants" },
    h("header", {}, h("h2", {}, round ? `Round ${round}` : "Cast"), !isEmpty && turn),
    castList(view, (combatant) => row(fight, draft, combatant, pick)),
    h(
      "footer",
      {},
      button("+ Add", () => openRoster(app), { class: isEmpty && "primary" }),
      button("Initiative", () => typeInitiative(fight), { disabled: isEmpty }),
      button("Recover", () => fight.act({ do: "recover" }), {
        title: "End the scene: everyone recovers",
      }),
    ),
  );
}

/**
 * @param {LiveFight} fight
 * @param {Draft} draft
 * @param {Combatant} combatant
 * @param {Pick} pick
 */
function row(fight, draft, combatant, pick) {
  const { view } = fight;
  const { id, name } = combatant;
  const { chips, off_map } = view.status[id];
  const part = draft.attacker === id ? "attacker" : draft.targets.includes(id) && "target";
  const total = h("data", { title: "Initiative" }, view.turns.totals?.[id]);
  const place = off_map ? "Bring back" : !combatant.at && "Put on map";
  const clearing = chips.map(({ label, clear }) =>
    button(`${label} ×`, () => clear && fight.act(clear), {
      class: "chip",
      "aria-label": `Clear ${label}: ${name}`,
    }),
  );
  return [
    button([nameplate(view, combatant, part || ""), total], (event) => pick(id, event), {
      class: "nameplate",
      "aria-pressed": String(Boolean(part)),
    }),
    button("✎", () => editCombatant(fight, combatant), {
      class: "quiet",
      title: "Edit",
      "aria-label": `Edit: ${name}`,
    }),
    h(
      "div",
      { class: "row" },
      clearing,
      manoeuvreButtons(fight, combatant, view.turns.current === id ? "manoeuvres" : "everyday"),
      place && actionButton(fight, combatant, place, { do: "recall" }),
    ),
  ];
}

/**
 * @param {LiveFight} fight
 * @param {Combatant} combatant
 * @param {"manoeuvres" | "everyday"} which all that are open to it, or only the usual ones
 */
export function manoeuvreButtons(fight, combatant, which) {
  const status = fight.view.status[combatant.id];
  return (status.out ? [] : status[which]).map((name) =>
    actionButton(fight, combatant, fight.game.manoeuvres[name], {
      do: "manoeuvre",
      name,
      wait: true,
    }),
  );
}

/**
 * @param {LiveFight} fight
 * @param {Combatant} combatant
 * @param {string} label
 * @param {Data} action
 */
function actionButton(fight, { id, name }, label, action) {
  const props = { class: "small", "aria-label": `${label}: ${name}` };
  return button(label, () => fight.act({ ...action, who: id }), props);
}
