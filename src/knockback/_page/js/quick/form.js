// The quick ruling's form: the few numbers that usually matter, and the rest folded away.

/** @import { Catalogue, Data, GameEntry } from "../types.js" */
/** @import { Field } from "../ui/fields.js" */
/** @import { Form } from "../ui/form.js" */
/** @import { Sheet } from "./sheets.js" */

import { obstacleFields } from "../hit/behind.js";
import { beyondFields } from "../hit/beyond.js";
import { gmsChoices } from "../hit/modifiers.js";
import { METRES } from "../map/lengths.js";
import { fold } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { named } from "../ui/fields.js";

/**
 * @param {Form} form
 * @param {GameEntry} game
 * @param {Catalogue} catalogue
 * @param {Sheet} sheet edited in place
 */
export function quickForm(form, game, catalogue, sheet) {
  const { parts, wall, beyond, units } = sheet;
  const setUnits = (/** @type {Data} */ { metres }) => (sheet.units = metres ? "m" : "ft");
  const traits = (/** @type {string} */ role) =>
    game.character.filter((field) => [role, "both"].includes(field.role));
  /** @type {Record<string, Field[]>} */
  const fields = {
    attacker: traits("attacker"),
    attack: game.attack,
    choices: gmsChoices(game),
    options: game.options,
    target: traits("target").filter(({ name }) => name !== "altitude_ft"),
  };
  /** A field such as a defense gives way to the one that this kind of attack uses. */
  const upFront = (/** @type {string} */ part) =>
    (game.quick.up_front[part] ?? []).map(
      (name) =>
        fields[part].find(({ replaces }) => replaces?.field === name && parts.attack[replaces.when])
          ?.name ?? name,
    );
  const inputs = (/** @type {boolean} */ isUpFront, /** @type {string[]} */ ...names) => {
    const groups = names.map((part) => {
      const shown = fields[part].filter(
        ({ name }) => name !== "name" && upFront(part).includes(name) === isUpFront,
      );
      return form.inputs(shown, parts[part], { path: `${part}.` });
    });
    return groups.some(Boolean) && h("div", { class: "fields" }, groups);
  };
  const more = (/** @type {string} */ summary, /** @type {string[]} */ ...names) => {
    const rest = inputs(false, ...names);
    return rest && fold(summary, rest);
  };
  return [
    h("h2", {}, "The attack"),
    inputs(true, "attacker", "attack", "choices"),
    more("More about the attack", "attack", "choices"),
    more("More about the attacker", "attacker"),
    h("h2", {}, "The target"),
    inputs(true, "target"),
    more("More about the target", "target"),
    h("h2", {}, "A wall behind?"),
    form.inputs(obstacleFields(catalogue), wall, { path: "obstacles[0]." }),
    fold(
      "A ledge, water or altitude",
      h(
        "div",
        { class: "fields" },
        form.inputs(beyondFields(beyond), beyond),
        form.inputs(named(game.character, "altitude_ft"), parts.target, { path: "target." }),
        form.inputs(named(game.choices, "direction"), parts.choices, { path: "choices." }),
      ),
    ),
    fold(
      "House rules",
      inputs(false, "options"),
      form.inputs([METRES], { metres: units === "m" }, { set: setUnits }),
    ),
  ];
}
