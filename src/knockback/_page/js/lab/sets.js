// Two sets of house rules, side by side.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Form } from "../ui/form.js" */
/** @import { Lab } from "./lab.js" */
/** @import { RuleSet } from "./rules-file.js" */

import { tick } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { changesBetween, ownField } from "../ui/fields.js";
import { ownRules } from "./lab.js";
import { fileButton, loadButton } from "./rules-file.js";

const TITLES = ["First rule set", "Second rule set"];
const NAME = ownField("name", "Name", "text", { default: "", required: true });

/**
 * @param {Form} form
 * @param {LiveFight} fight
 * @param {Lab} lab
 */
export function setsForm(form, fight, lab) {
  const { sets } = lab;
  const choose = (/** @type {boolean} */ on) => {
    lab.sets = on ? [{ ...ownRules(fight), name: "New rules" }, ownRules(fight)] : null;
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
  const differing = changesBetween(sets[1 - index].options, set.options);
  const rows = fight.game.options.map((field) =>
    h(
      "div",
      { key: field.name, class: classes("option", field.name in differing && "changed") },
      form.inputs([field], set.options, { path: `${path}options.` }),
    ),
  );
  return h(
    "fieldset",
    { class: `variant-${index}`, "aria-label": TITLES[index] },
    form.inputs([NAME], set, { path }),
    h(
      "div",
      { class: "row" },
      loadButton(fight, (loaded) => Object.assign(set, loaded)),
      fileButton(fight, set),
    ),
    rows,
  );
}
