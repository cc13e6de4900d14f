// Two sets of house rules, side by side.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Data } from "../types.js" */
/** @import { Form } from "../ui/form.js" */
/** @import { Lab } from "./lab.js" */
/** @import { RuleSet } from "./rules-file.js" */

import { NAME } from "../home/fights.js";
import { row, tick } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { changesBetween } from "../ui/fields.js";
import { NEW_RULES, ownRules } from "./lab.js";
import { fileButton, laidOver, loadButton } from "./rules-file.js";

const TITLES = ["First rule set", "Second rule set"];

/**
 * @param {Form} form
 * @param {Lab} lab
 */
export function setsForm(form, lab) {
  const { fight, sets } = lab;
  const choose = (/** @type {boolean} */ on) => {
    lab.sets = on ? [{ name: NEW_RULES, options: {} }, ownRules(fight)] : null;
    // They are drawn below the dialog's edge.
    if (on) setTimeout(() => document.querySelector(".lab .choose")?.scrollIntoView());
  };
  return [
    h("label", { class: "choose" }, tick(Boolean(sets), choose), "Compare two rule sets"),
    sets &&
      h(
        "div",
        { class: "sets" },
        sets.map((_, index) => column(form, fight, sets, index)),
      ),
  ];
}

/**
 * @param {Form} form
 * @param {LiveFight} fight
 * @param {RuleSet[]} sets
 * @param {number} index
 */
function column(form, fight, sets, index) {
  const set = sets[index];
  const path = `variants[${index}].`;
  const options = laidOver(fight, set);
  const differing = changesBetween(laidOver(fight, sets[1 - index]), options);
  const write = (/** @type {Data} */ changes) => Object.assign(set.options, changes);
  const rows = fight.game.options.map((field) =>
    h(
      "div",
      { key: field.name, class: classes("option", field.name in differing && "changed") },
      form.inputs([field], options, { set: write, path: `${path}options.` }),
    ),
  );
  return h(
    "fieldset",
    { class: `variant-${index}`, "aria-label": TITLES[index] },
    form.inputs([NAME], set, { path }),
    row(
      loadButton(fight, (loaded) => Object.assign(set, loaded)),
      fileButton(fight, set),
    ),
    rows,
  );
}
