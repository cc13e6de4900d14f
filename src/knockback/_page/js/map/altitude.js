// Changing how high a figure is.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Sheet } from "../types.js" */

import { frameFor } from "../cast/edit.js";
import { formDialog } from "../ui/dialog.js";
import { named } from "../ui/fields.js";

/**
 * @param {LiveFight} fight
 * @param {Sheet} combatant
 */
export function editAltitude(fight, combatant) {
  const { id: who, name, altitude_ft } = combatant;
  const fields = named(fight.game.character, "altitude_ft");
  const typed = { altitude_ft };
  const set = async (/** @type {number} */ feet) =>
    feet !== altitude_ft && fight.play({ do: "edit", who, changes: { altitude_ft: feet } });
  formDialog(
    { ...frameFor(fight, combatant), title: `How high is ${name}?` },
    (form) => form.inputs(fields, typed, { explained: true }),
    { Save: () => set(typed.altitude_ft), ...(altitude_ft > 0 && { Land: () => set(0) }) },
  );
}
