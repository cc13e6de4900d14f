// The fight's house rules.

/** @import { RuleSet } from "../lab/rules-file.js" */
/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Data } from "../types.js" */
/** @import { Form } from "../ui/form.js" */

import { isLabOpen, openLab } from "../lab/dialog.js";
import { keepPrintable, ruleTexts } from "../lab/handout.js";
import { labOf, NEW_RULES } from "../lab/lab.js";
import {
  asQuery,
  asWritten,
  fileButton,
  laidOver,
  loadButton,
  optionInWords,
} from "../lab/rules-file.js";
import { METRES } from "../map/lengths.js";
import { call } from "../server/api.js";
import { Lookup } from "../server/lookup.js";
import { Refusal } from "../server/refusal.js";
import { button, fold, smallButton } from "../ui/controls.js";
import { closeDialogs, formDialog } from "../ui/dialog.js";
import { classes, h } from "../ui/dom.js";
import { changesBetween, isEmpty, ownField } from "../ui/fields.js";
import { redraw } from "../ui/redraw.js";
import { toast } from "../ui/toast.js";
import { app } from "./app.js";

const IN_A_REPLAY = "Saving takes over this simulated fight, and drops the steps that are to come.";

/**
 * Rules that were dropped on the page: one set is for the fight, and two are to be compared.
 * @param {RuleSet[]} sets
 */
export async function takeRules(sets) {
  const { fight } = app;
  if (!fight || !sets.length) return;
  closeDialogs("house-rules");
  if (sets.length === 1 && !isLabOpen()) return editRules(fight, sets[0]).closed;
  if (sets.length > 2) toast("Two rule sets are compared at a time. The first two were taken.");
  labOf(fight).compare(sets.slice(0, 2));
  return openLab(fight).closed;
}

/**
 * @param {LiveFight} fight
 * @param {RuleSet} [loaded] to be laid over the fight's own
 */
export function editRules(fight, loaded) {
  const opened = fight.view;
  const typed = structuredClone(loaded) ?? { name: "", options: {} };
  const display = { metres: opened.units === "m" };
  const worded = new Lookup((query) => call("GET", `${fight.path}/rules`, { query }), redraw);
  const load = (/** @type {RuleSet} */ rules) => {
    loaded = rules;
    typed.name = rules.name;
    Object.assign(typed.options, rules.options);
  };
  const save = async (/** @type {boolean} */ force) => {
    const { view } = fight;
    const options = changesBetween(view.options, typed.options);
    const { units } = changesBetween(opened, { units: display.metres ? "m" : "ft" });
    const rules_name = typed.name?.trim() || undefined;
    if (!units && isEmpty(options) && (!rules_name || rules_name === view.rules_name)) return;
    fight.isTakenOver ||= force;
    if (view.replay && view.can_redo && !fight.isTakenOver)
      throw new Refusal({ message: IN_A_REPLAY, can_force: true });
    await fight.play({ do: "settings", options, units, rules_name });
  };
  const tryOut = async () => {
    const lab = labOf(fight);
    const isChanged = !isEmpty(changesBetween(fight.view.options, typed.options));
    if (isChanged) lab.compare([{ ...typed, name: typed.name || NEW_RULES }]);
    else {
      const own = { name: typed.name || fight.view.rules_name || "This table", options: {} };
      const source = { name: "As written", options: asWritten(fight.game) };
      const isAsWritten = isEmpty(changesBetween(fight.view.options, source.options));
      lab.compare(isAsWritten ? null : [own, source]);
    }
    await lab.start();
    openLab(fight);
  };
  const printHandout = async () => {
    await worded.loading;
    if (worded.refusal) toast(worded.refusal.worded());
    else setTimeout(print); // once it is drawn
  };
  const name = ownField("name", "Name of these rules", "text", {
    default: opened.rules_name ?? opened.name,
  });

  const dialog = formDialog(
    { title: "House rules", kind: "house-rules" },
    (form) => {
      worded.ask(asQuery(typed));
      form.units = display.metres ? "m" : "ft";
      return [
        loaded &&
          h(
            "p",
            { class: "loaded", role: "status" },
            `“${loaded.name}” is loaded. Press Save to play by it.`,
          ),
        optionList(form, fight, typed),
        form.inputs([METRES], display, { explained: true }),
        h(
          "div",
          { class: "row papers" },
          form.inputs([name], typed),
          loadButton(fight, load),
          fileButton(fight, typed),
          button("Print a handout", printHandout),
        ),
        fold("Read the rules, in these numbers", ruleTexts(worded.answer?.rules ?? {})),
      ];
    },
    { Save: save, "Try them out": tryOut },
  );
  keepPrintable(() => worded.answer?.handout, dialog.closed);
  return dialog;
}

/**
 * Every option, and where each differs from the source.
 * @param {Form} form
 * @param {LiveFight} fight
 * @param {RuleSet} typed
 */
function optionList(form, fight, typed) {
  const { game } = fight;
  const options = laidOver(fight, typed);
  const set = (/** @type {Data} */ changes) => Object.assign(typed.options, changes);
  const source = asWritten(game);
  const changed = changesBetween(source, options);
  const count = Object.keys(changed).length;
  const items = game.options.map((field) =>
    h(
      "div",
      { key: field.name, class: classes("option", field.name in changed && "changed") },
      form.inputs([field], options, { set, explained: true, path: "options." }),
      field.name in changed &&
        h("b", {}, `In the source: ${optionInWords(field, field.default, form.units)}`),
    ),
  );
  const differ = `${count} ${count === 1 ? "option differs" : "options differ"} from the source.`;
  return [
    h(
      "p",
      { class: "row tally" },
      count ? differ : "This table plays as the source does.",
      count > 0 && smallButton("Back to the source", () => set(source)),
    ),
    h("div", { class: "options" }, items),
  ];
}
