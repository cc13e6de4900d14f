// Buttons for what one combatant does, or what befalls it with no attacker.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Data, Sheet } from "../types.js" */

import { usual } from "../actions/more.js";
import { smallButton } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { ownField } from "../ui/fields.js";
import { frameFor } from "./edit.js";

const HEIGHT = ownField("height_ft", "Height (ft)", "number", { low: 0, required: true });
const WATER = ownField("water", "Into water", "flag");

/**
 * @param {LiveFight} fight
 * @param {Sheet} combatant
 * @param {"manoeuvres" | "everyday"} which all that are open to it, or only the usual ones
 */
export function deedButtons(fight, combatant, which) {
  const { id: who } = combatant;
  const status = fight.view.status[who];
  const act = (/** @type {Data} */ action) => () => fight.act({ ...action, who, wait: true });
  return [
    usual(fight.game, status.out ? [] : status[which]).map((name) =>
      deedButton(combatant, fight.game.manoeuvres[name], act({ do: "manoeuvre", name })),
    ),
    status.fall_ft > 0 && deedButton(combatant, "Fall", act({ do: "fall" })),
  ];
}

/**
 * Each asks how much.
 * @param {LiveFight} fight
 * @param {Sheet} combatant
 */
export function mishapButtons(fight, combatant) {
  return [
    deedButton(combatant, "Take damage", () => askDamage(fight, combatant)),
    !fight.view.status[combatant.id].fall_ft &&
      deedButton(combatant, "Fall…", () => askFall(fight, combatant)),
  ];
}

/**
 * @param {Sheet} combatant
 * @param {string} label
 * @param {() => unknown} onPress
 */
export function deedButton({ name }, label, onPress) {
  return smallButton(label, onPress, `${label}: ${name}`);
}

/**
 * @param {LiveFight} fight
 * @param {Sheet} combatant
 */
function askDamage(fight, combatant) {
  const amount = ownField("amount", fight.game.harm, "dice", { required: true });
  const action = { do: "damage", who: combatant.id, wait: true };
  formDialog(
    { ...frameFor(fight, combatant), title: `${combatant.name} takes damage`, kind: "brief" },
    (form) => form.inputs([amount], action),
    { "Take it": () => fight.play(action) },
  );
}

/**
 * @param {LiveFight} fight
 * @param {Sheet} combatant
 */
function askFall(fight, combatant) {
  const typed = { height_ft: null, water: false };
  const fall = () => {
    const onto = typed.water ? { kind: "water" } : null;
    const { height_ft } = typed;
    return fight.play({ do: "fall", who: combatant.id, height_ft, onto, wait: true });
  };
  formDialog(
    { ...frameFor(fight, combatant), title: `${combatant.name} falls`, kind: "brief" },
    (form) => form.inputs([HEIGHT, WATER], typed),
    { Fall: fall },
  );
}
