// A character's sheet, as a short form.

/** @import { Data, GameEntry, View } from "../types.js" */
/** @import { Form } from "../ui/form.js" */

import { smallButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { ownField } from "../ui/fields.js";

const SIDES = ["heroes", "villains", "crowd"];
const GROUP = ownField("group", "Group", "text", {
  help: "Those of one group share a row, an initiative and a turn.",
  rare: true,
});

export const COPIES = ownField("copies", "Copies", "integer", { low: 1, high: 100, default: 1 });
export const PLACED = ownField("placed", "On the map", "flag");

/**
 * It edits `sheet` in place.
 * @param {Form} form
 * @param {GameEntry} game
 * @param {Data} sheet
 * @param {{omitted?: string[], atHand?: string[], path?: string}} settings `omitted` fields are
 *   asked for elsewhere, and those `atHand` are kept out of the fold
 */
export function characterForm(form, game, sheet, { omitted = [], atHand = [], path = "" } = {}) {
  /** @type {Data[]} */
  const attacks = sheet.attacks;
  const fields = [...game.character, GROUP]
    .filter(({ name }) => !omitted.includes(name))
    .map((field) => (field.name === "side" ? sideField(sheet) : field))
    .map((field) => (atHand.includes(field.name) ? { ...field, rare: false } : field));
  const attackForms = attacks.map((attack, index) =>
    h(
      "fieldset",
      { class: "attack" },
      h("legend", {}, `Attack ${index + 1}`),
      form.short(game.attack, attack, "More about this attack", {
        path: `${path}attacks[${index}].`,
      }),
      smallButton("Remove attack", () => attacks.splice(index, 1)),
    ),
  );
  return [
    form.short(fields, sheet, "More traits and conditions", { path }),
    h(
      "div",
      {},
      attackForms,
      smallButton("+ Attack", () => attacks.push({})),
    ),
  ];
}

/** @param {Data} sheet */
export function sideField({ side }) {
  const choices = [...new Set([...SIDES, side ?? SIDES[0]])];
  const help = "Players see the numbers of the heroes only.";
  return ownField("side", "Side", "choice", { choices, help, nullable: true });
}

/**
 * Newcomers go on the map, unless the fight is played without one.
 * @param {View} view
 */
export function usesMap({ combatants }) {
  return !combatants.length || combatants.some(({ at }) => at);
}
