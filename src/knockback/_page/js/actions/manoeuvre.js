// A manoeuvre on someone, such as a feint, a trip or aid: whom it is for, and with what modifiers.

/** @import { Data } from "../types.js" */
/** @import { Field } from "../ui/fields.js" */
/** @import { Form } from "../ui/form.js" */
/** @import { Doer } from "./more.js" */

import { modifiersHeading } from "../hit/modifiers.js";
import { fold } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { named } from "../ui/fields.js";
import { castMenu, effortTick, frameOf, othersFor, sortOf } from "./parts.js";

/**
 * @param {Doer} doer
 * @param {string} name
 */
export function askManoeuvre(doer, name) {
  const { fight, who, setup, modifiers } = doer;
  const { game, view } = fight;
  const [sort, isClose] = [game.targets[name], game.close_manoeuvres.includes(name)];
  const picked = setup.draft.targets.filter((id) => fight.combatant(id));
  const firstOf = (/** @type {string} */ wanted) =>
    picked.find((id) => (sortOf(view, who, id) === "ally") === (wanted === "ally")) ??
    (wanted === sort && sort === "foe" ? picked[0] : undefined) ??
    othersFor(view, who, wanted)[0]?.id;
  /** @type {Data} */
  const typed = {
    target: firstOf(sort),
    ...(sort === "ally" && { against: firstOf("foe") }),
    choices: isClose ? modifiersIn(modifiers, setup.draft.choices) : {},
  };
  const content = (/** @type {Form} */ form) => [
    castMenu(
      sort === "ally" ? "Ally" : "Target",
      othersFor(fight.view, who, sort),
      typed,
      "target",
    ),
    sort === "ally" && castMenu("Against", othersFor(fight.view, who, "foe"), typed, "against"),
    isClose
      ? fold(
          modifiersHeading(modifiers, typed.choices),
          form.inputs(modifiers, typed.choices, { path: "choices." }),
        )
      : [
          form.inputs(named(modifiers, "attack_modifier").map(plainly), typed.choices),
          effortTick(modifiers, typed.choices),
        ],
  ];
  const buttons = doer.buttons(() => ({ do: "manoeuvre", name, ...typed }));
  formDialog(frameOf(doer, game.manoeuvres[name]), content, buttons);
}

/**
 * Those of a hit's choices that a grab or the like takes too.
 * @param {Field[]} modifiers
 * @param {Data} choices
 * @returns {Data}
 */
export function modifiersIn(modifiers, choices) {
  return Object.fromEntries(
    Object.entries(choices).filter(([name]) => modifiers.some((each) => each.name === name)),
  );
}

/** @param {Field} field */
function plainly(field) {
  return { ...field, label: "Modifier", help: "" };
}
