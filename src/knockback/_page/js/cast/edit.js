// Editing a combatant of the fight.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Sheet } from "../types.js" */

import { inFight, portraitButtons } from "../picture/portray.js";
import { formDialog } from "../ui/dialog.js";
import { changesBetween, isEmpty } from "../ui/fields.js";
import { characterForm } from "./character-form.js";
import { keepInRoster } from "./kept.js";

const AT_HAND = ["hidden", "revealed", "bystander"];

/**
 * @param {LiveFight} fight
 * @param {Sheet} opened
 */
export function editCombatant(fight, opened) {
  const { id: who } = opened;
  const sheet = structuredClone(opened);
  const save = async () => {
    const changes = changesBetween(opened, sheet);
    if (!isEmpty(changes)) await fight.play({ do: "edit", who, changes });
  };
  formDialog(
    frameFor(fight, opened),
    (form) => characterForm(form, fight.game, sheet, { atHand: AT_HAND }),
    {
      Save: save,
      "Save, and keep in roster": (force) => keepInRoster([sheet], force).then(save),
      ...portraitButtons(sheet, save, inFight(fight, who)),
      ...(opened.at && {
        "Take off the map": () =>
          save().then(() => fight.play({ do: "move", who, to: null, free: true })),
      }),
      "Remove from fight": () => fight.play({ do: "remove", who }),
    },
  );
}

/**
 * For a dialog about a combatant, which closes if that combatant goes.
 * @param {LiveFight} fight
 * @param {Sheet} combatant
 */
export function frameFor(fight, { id, name }) {
  const gone = () => !fight.combatant(id) && `${name} has left the fight.`;
  return { title: name, units: fight.view.units, gone };
}
