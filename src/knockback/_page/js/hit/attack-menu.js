// Which attack is made: one on the sheet, one that is open for now, or one typed on the spot.

/** @import { Data, Sheet } from "../types.js" */
/** @import { Form } from "../ui/form.js" */
/** @import { Draft } from "./draft.js" */
/** @import { LineUp } from "./line-up.js" */

import { menu } from "../ui/controls.js";
import { withAttack, withSpecial } from "./draft.js";

const ONE_OFF = "one-off";

/**
 * @param {LineUp} lineUp
 * @param {Sheet} attacker
 */
export function attackMenu(lineUp, attacker) {
  const { attack, oneOff, special } = lineUp.draft;
  /** @type {Data[]} */
  const attacks = attacker.attacks;
  const specials = lineUp.fight.view.status[attacker.id].special_attacks;
  const options = [
    ...(attacks.length ? [] : [["0", "No attack on the sheet"]]),
    ...attacks.map(({ name }, index) => [String(index), name ?? `Attack ${index + 1}`]),
    ...specials.map(({ label }) => [label, label]),
    [ONE_OFF, "A one-off attack…"],
  ];
  /** @type {(draft: Draft, value: string) => Draft} */
  const chosen = (draft, value) => {
    if (value === ONE_OFF) return { ...withAttack(draft, null), oneOff: {} };
    const found = specials.find(({ label }) => label === value);
    return found ? withSpecial(draft, found) : withAttack(draft, Number(value));
  };
  const choose = (/** @type {string} */ value) => lineUp.change((draft) => chosen(draft, value));
  const value = special ?? (oneOff ? ONE_OFF : String(attack ?? 0));
  return menu(options, value, choose, { "aria-label": "Attack" });
}

/**
 * @param {LineUp} lineUp
 * @param {Form} form
 */
export function oneOffForm(lineUp, form) {
  const { oneOff, special } = lineUp.draft;
  if (!oneOff || special) return null;
  const set = (/** @type {Data} */ values) =>
    lineUp.set({ oneOff: { ...lineUp.draft.oneOff, ...values } });
  return form.short(lineUp.fight.game.attack, oneOff, "More about this attack", {
    set,
    path: "attack.",
  });
}
