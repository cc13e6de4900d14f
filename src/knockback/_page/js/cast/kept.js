// Making and editing the characters that are kept in the roster.

/** @import { Units } from "../map/lengths.js" */
/** @import { Data, GameEntry } from "../types.js" */

import { inRoster, portraitButtons } from "../picture/portray.js";
import { call } from "../server/api.js";
import { Refusal } from "../server/refusal.js";
import { formDialog } from "../ui/dialog.js";
import { characterForm } from "./character-form.js";

/**
 * @param {Data[]} characters
 * @param {boolean} force
 * @param {string} [replaces] the name of the entry that was edited
 */
export function keepInRoster(characters, force, replaces) {
  return call("POST", "/roster", { body: { characters, force, replaces } });
}

/**
 * @param {GameEntry} game
 * @param {((sheet: Data) => Promise<unknown>) | null} join the open fight, if there is one
 * @param {Units} [units]
 */
export function newCharacter(game, join, units) {
  const sheet = { game: game.name, attacks: [{}] };
  const keep = (/** @type {boolean} */ force) => keepInRoster([sheet], force);
  return formDialog(
    { title: "New character", units },
    (form) => characterForm(form, game, sheet, { atHand: ["bystander"] }),
    join
      ? {
          "Add, and keep in roster": (force) => keep(force).then(() => join(sheet)),
          "Add to this fight only": () => join(sheet),
        }
      : { Keep: keep },
  );
}

/**
 * @param {GameEntry} game
 * @param {Data} kept
 * @param {() => void} onPortrait one may come after the form has closed
 * @param {Units} [units]
 */
export function editKept(game, kept, onPortrait, units) {
  const { name } = kept;
  const sheet = structuredClone(kept);
  const save = (/** @type {boolean} */ force) => keepInRoster([sheet], force, name);
  return formDialog({ title: name, units }, (form) => characterForm(form, game, sheet), {
    Save: save,
    ...portraitButtons(sheet, save, (file) => inRoster(sheet)(file).then(onPortrait)),
    "Remove from roster": async (force) => {
      if (!force)
        throw new Refusal({ message: `${name} would be gone for good.`, can_force: true });
      await call("DELETE", "/roster", { query: { name, game: game.name } });
    },
  });
}
