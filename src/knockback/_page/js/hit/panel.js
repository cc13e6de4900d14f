// The panel in which a hit is lined up, foreseen and rolled.

/** @import { Sheet, View } from "../types.js" */
/** @import { LineUp } from "./line-up.js" */

import { deedButton, deedButtons, mishapButtons } from "../cast/deeds.js";
import { editCombatant } from "../cast/edit.js";
import {
  button,
  cross,
  heading,
  hint,
  row,
  scrolling,
  smallButton,
  tickBox,
} from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { Form, formElement, isValid } from "../ui/form.js";
import { aimControls } from "./aim.js";
import { attackMenu, oneOffForm } from "./attack-menu.js";
import { behindTarget } from "./behind.js";
import { gmsMoreButton, targetedButtons } from "./deeds.js";
import { areaOf, isOnMap, isReady, isThrow, withValues } from "./draft.js";
import { forecast, opponents } from "./forecast.js";
import { gmsChoices, modifiersFold, overreach } from "./modifiers.js";
import { trades } from "./trades.js";
import { volleyControls } from "./volley.js";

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
  const isPicking = !areaOf(draft, fight.view) && !draft.special && !draft.alongWith.length;
  const company = draft.alongWith.length;
  return formElement(
    { ...props, key: draft.proposal ?? "hit", appear: draft.proposal && scrollTo },
    heading(
      [attacker.name, company > 0 && ` and ${company} more`, h("i", {}, " vs "), opponents(lineUp)],
      cross("Cancel the hit", () => lineUp.clear()),
    ),
    scrolling(
      draft.editing && hint("Editing this hit. Its dice are kept."),
      draft.proposal && proposalNote(lineUp, draft.proposal),
      row(
        attackMenu(lineUp, attacker),
        targetedButtons(lineUp, attacker),
        isPicking &&
          tickBox("Several targets", draft.several, (several) => lineUp.set({ several })),
      ),
      volleyControls(lineUp),
      oneOffForm(lineUp, form),
      isReady(draft) ? controls(lineUp, form) : beforeTarget(lineUp, attacker),
    ),
    isReady(draft) &&
      h(
        "footer",
        {},
        overreach(lineUp),
        form.problem(),
        rollButtons(lineUp),
        gmsMoreButton(lineUp, attacker),
      ),
  );
}

/** @param {Element} panel */
function scrollTo(panel) {
  panel.firstElementChild?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {LineUp} lineUp
 * @param {number} id
 */
function proposalNote({ fight }, id) {
  return h(
    "p",
    { class: "row proposed" },
    h("b", {}, "The player proposes this."),
    smallButton("Send back", () => fight.hosting.decline(id)),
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
 * What the attacker can do before there is a target.
 * @param {LineUp} lineUp
 * @param {Sheet} attacker
 */
function beforeTarget(lineUp, attacker) {
  const { draft, fight } = lineUp;
  const { at } = attacker;
  const area = areaOf(draft, fight.view);
  const isBurst = area?.shape === "burst";
  const words = !area
    ? "Now pick the target, on the map or in the list."
    : at
      ? `Now click the map where the ${area.shape} ${isBurst ? "is centred" : "points"}.`
      : "Now pick everyone in the area, in the list.";
  const centre = () => at && lineUp.set({ areaAt: at });
  return [
    hint(words),
    isBurst && at && button(`Centre it on ${attacker.name}`, centre),
    row(
      !attacker.attacks.length &&
        deedButton(attacker, "Give an attack…", () => editCombatant(fight, attacker)),
      deedButtons(fight, attacker, "manoeuvres"),
      gmsMoreButton(lineUp, attacker),
    ),
    row(h("small", {}, "With no attacker:"), mishapButtons(fight, attacker)),
  ];
}

/**
 * @param {LineUp} lineUp
 * @param {Form} form
 */
function controls(lineUp, form) {
  const { draft, fight } = lineUp;
  return [
    form.inputs(gmsChoices(fight.game, false), draft.choices, { set: lineUp.choose }),
    trades(lineUp),
    isThrow(draft) && aimControls(lineUp),
    !isOnMap(draft, fight.view) && behindTarget(lineUp, form),
    forecast(lineUp, form),
    modifiersFold(lineUp, form, gmsChoices(fight.game, true), row(itHit(lineUp))),
  ];
}

/** @param {LineUp} lineUp */
function itHit(lineUp) {
  const { values } = lineUp.fight.game.it_hit;
  const part = /** @type {"choices" | "tweaks"} */ (lineUp.fight.game.it_hit.part);
  const names = Object.keys(values);
  const isOn = names.every((name) => lineUp.draft[part][name] === values[name]);
  const unset = Object.fromEntries(names.map((name) => [name, undefined]));
  const set = (/** @type {boolean} */ on) =>
    lineUp.change((draft) => withValues(draft, part, on ? values : unset));
  return tickBox("It hit", isOn, set);
}

/** @param {LineUp} lineUp */
function rollButtons(lineUp) {
  const roll = (/** @type {"ours" | "real"} */ dice) => (/** @type {Event} */ event) =>
    isValid(event) && lineUp.roll(dice);
  const { editing, proposal } = lineUp.draft;
  const label = editing ? "Rule again" : proposal ? "Approve" : "Roll it!";
  return [
    button(label, roll("ours"), { class: "primary big" }),
    !editing && button("Real dice", roll("real")),
  ];
}
