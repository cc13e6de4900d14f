// The panel in which a hit is lined up, foreseen and rolled.

/** @import { Combatant, Data, View } from "../types.js" */
/** @import { LineUp } from "./line-up.js" */

import { editCombatant } from "../cast/edit.js";
import { manoeuvreButtons } from "../cast/panel.js";
import { button, cross, fold, menu, tick } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { Form, formElement, isValid } from "../ui/form.js";
import { aimControl } from "./aim.js";
import { wallsBehind } from "./behind.js";
import { isOnMap, isReady, withAttack, withValues } from "./draft.js";
import { forecast } from "./forecast.js";
import { trades } from "./trades.js";

/** @param {LineUp} lineUp */
export function hitPanel(lineUp) {
  const { draft, fight } = lineUp;
  const attacker = fight.combatant(draft.attacker);
  const props = {
    class: classes("panel task hit", isReady(draft) && "tall"),
    "aria-label": "The hit",
  };
  if (!attacker) return h("section", { ...props, key: "invitation" }, invitation(fight.view));
  const form = new Form(lineUp.preview.refusal, fight.view.units);
  const { length, 0: first } = draft.targets;
  const names = length > 1 ? `${length} targets` : fight.combatant(first)?.name;
  const several = tick(draft.several, (several) => lineUp.change((old) => ({ ...old, several })));
  return formElement(
    { ...props, key: "hit" },
    () => {}, // Enter in a box rolls nothing
    h(
      "header",
      {},
      h("h2", {}, attacker.name, h("i", {}, " vs "), names || "…"),
      cross("Cancel the hit", () => lineUp.clear()),
    ),
    h(
      "div",
      { class: "scroll" },
      draft.editing && h("p", { class: "hint" }, "Editing this hit. Its dice are kept."),
      h(
        "div",
        { class: "row" },
        attackMenu(lineUp, attacker),
        h("label", {}, several, "Several targets"),
      ),
      isReady(draft) && controls(lineUp, form),
      !isReady(draft) && [
        h("p", { class: "hint" }, "Now pick the target, on the map or in the list."),
        h("div", { class: "row" }, manoeuvreButtons(fight, attacker, "manoeuvres")),
      ],
    ),
    isReady(draft) && h("footer", {}, form.problem(), rollButtons(lineUp)),
  );
}

/** @param {View} view */
function invitation({ log, note }) {
  const steps = ["Pick the attacker", "Pick the target", "Roll it!"];
  const isFirst = log.every(({ kind }) => kind !== "attack");
  return [
    h(
      "ol",
      { class: "three" },
      steps.map((step) => h("li", {}, step)),
    ),
    isFirst && note && h("p", { class: "note" }, note),
  ];
}

/**
 * @param {LineUp} lineUp
 * @param {Combatant} attacker
 */
function attackMenu(lineUp, attacker) {
  /** @type {Data[]} */
  const attacks = attacker.attacks;
  if (!attacks.length)
    return button("Give an attack…", () => editCombatant(lineUp.fight, attacker));
  const options = attacks.map(({ name }, index) => [String(index), name ?? `Attack ${index + 1}`]);
  const choose = (/** @type {string} */ index) =>
    lineUp.change((draft) => withAttack(draft, Number(index)));
  return menu(options, String(lineUp.draft.attack ?? 0), choose, { "aria-label": "Attack" });
}

/**
 * @param {LineUp} lineUp
 * @param {Form} form
 */
function controls(lineUp, form) {
  const { draft, fight } = lineUp;
  const { choices, set_by_options, asked } = fight.game;
  const own = choices.filter(({ name }) => !set_by_options.includes(name) && !asked.includes(name));
  const set = (/** @type {Data} */ values) =>
    lineUp.change((old) => withValues(old, "choices", values));
  const inputs = (/** @type {boolean} */ rare) =>
    form.inputs(
      own.filter((field) => field.rare === rare),
      draft.choices,
      { set },
    );
  return [
    inputs(false),
    trades(lineUp),
    !isOnMap(draft, fight.view) && wallsBehind(lineUp, form),
    forecast(lineUp, form),
    fold("Modifiers", inputs(true), h("div", { class: "row" }, itHit(lineUp), aimControl(lineUp))),
  ];
}

/** @param {LineUp} lineUp */
function itHit(lineUp) {
  const { part, values } = lineUp.fight.game.it_hit;
  const names = Object.keys(values);
  const isOn = names.every((name) => lineUp.draft[part][name] === values[name]);
  const unset = Object.fromEntries(names.map((name) => [name, undefined]));
  const set = (/** @type {boolean} */ on) =>
    lineUp.change((draft) => withValues(draft, part, on ? values : unset));
  return h("label", {}, tick(isOn, set), "It hit");
}

/** @param {LineUp} lineUp */
function rollButtons(lineUp) {
  const roll = (/** @type {"ours" | "real"} */ dice) => (/** @type {Event} */ event) =>
    isValid(event) && lineUp.roll(dice);
  const { editing } = lineUp.draft;
  return [
    button(editing ? "Rule again" : "Roll it!", roll("ours"), { class: "primary big" }),
    !editing && button("Real dice", roll("real")),
  ];
}
