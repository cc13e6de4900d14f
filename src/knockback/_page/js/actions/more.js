// The one button behind which the rest of a turn sits, on the GM's page and on a phone.

/** @import { Fight, Setup } from "../hit/setup.js" */
/** @import { Data } from "../types.js" */
/** @import { Buttons } from "../ui/dialog.js" */
/** @import { Child, Props } from "../ui/dom.js" */
/** @import { Field } from "../ui/fields.js" */

import { isReady } from "../hit/draft.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { named } from "../ui/fields.js";
import { askManoeuvre } from "./manoeuvre.js";
import { frameOf } from "./parts.js";

/**
 * Whoever acts, as the GM or their player holds them.
 * @typedef {object} Doer
 * @property {Fight} fight
 * @property {Setup} setup the hit that is lined up, which gives a first target and modifiers
 * @property {number} who
 * @property {Field[]} modifiers those of an attack that may be set from here
 * @property {() => string[]} offered the manoeuvres that are open now
 * @property {() => Entry[]} entries whatever else is
 * @property {(action: Data) => unknown} act does it, showing any refusal
 * @property {(action: () => Data) => Buttons} buttons of a dialog that does it
 */
/** @typedef {[label: string, run: () => unknown]} Entry */

/**
 * @param {Doer} doer
 * @param {Props} props
 */
export function moreButton(doer, props = {}) {
  return button("More…", () => openMore(doer), { "aria-haspopup": "dialog", ...props });
}

/**
 * The manoeuvres among these that are not behind the button.
 * @param {Fight["game"]} game
 * @param {string[]} names
 */
export function usual({ rare_manoeuvres, targets }, names) {
  return names.filter((name) => !rare_manoeuvres.includes(name) && targets[name] !== "prop");
}

/** @param {Doer} doer */
function openMore(doer) {
  /** @type {(entry: Entry, props?: Props) => Child} */
  const key = ([label, run], props) =>
    button(
      label,
      () => {
        dialog.close();
        run();
      },
      props,
    );
  const dialog = openDialog(frameOf(doer, "more"), () => [
    h(
      "div",
      { class: "more-keys" },
      [...manoeuvres(doer), ...doer.entries()].map((entry) => key(entry)),
    ),
    effortOnAttack(doer, key),
  ]);
}

/**
 * One with no target is about the turn, and means nothing until there are turns.
 * @param {Doer} doer
 * @returns {Entry[]}
 */
function manoeuvres(doer) {
  const { game, view } = doer.fight;
  return doer
    .offered()
    .filter((name) => game.rare_manoeuvres.includes(name))
    .filter((name) => game.targets[name] || view.turns.round > 0)
    .map((name) => [
      game.manoeuvres[name],
      () => (game.targets[name] ? askManoeuvre(doer, name) : doer.act({ do: "manoeuvre", name })),
    ]);
}

/**
 * @param {Doer} doer
 * @param {(entry: Entry, props: Props) => Child} key
 */
function effortOnAttack({ setup, modifiers }, key) {
  const [field] = named(modifiers, "extra_effort");
  if (!field || !isReady(setup.draft)) return null;
  const keys = Object.entries(field.labels).map(([value, label]) => {
    const isOn = setup.draft.choices[field.name] === value;
    const toggle = () => setup.choose({ [field.name]: isOn ? undefined : value });
    return key([label, toggle], { "aria-pressed": String(isOn) });
  });
  return h(
    "fieldset",
    { class: "field" },
    h("legend", {}, `${field.label} on this attack, and then fatigue`),
    h("div", { class: "more-keys efforts" }, keys),
  );
}
