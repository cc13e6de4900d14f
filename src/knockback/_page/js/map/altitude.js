// Changing how high a figure is.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Sheet } from "../types.js" */

import { formDialog } from "../ui/dialog.js";
import { named } from "../ui/fields.js";

/**
 * @param {LiveFight} fight
 * @param {Sheet} combatant
 */
export function editAltitude(fight, { id: who, name, altitude_ft }) {
  const fields = named(fight.game.character, "altitude_ft");
  const typed = { altitude_ft };
  const set = async (/** @type {number} */ feet) =>
    feet !== altitude_ft && fight.play({ do: "edit", who, changes: { altitude_ft: feet } });
  const gone = () => !fight.combatant(who) && `${name} has left the fight.`;
  formDialog(
    { title: `How high is ${name}?`, units: fight.view.units, gone },
    (form) => form.inputs(fields, typed, { explained: true }),
    { Save: () => set(typed.altitude_ft), ...(altitude_ft > 0 && { Land: () => set(0) }) },
  );
}
