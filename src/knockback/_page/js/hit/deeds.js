// What the GM has the attacker do in place of an attack.

/** @import { Doer, Entry } from "../actions/more.js" */
/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Data, Sheet } from "../types.js" */
/** @import { Form } from "../ui/form.js" */
/** @import { LineUp } from "./line-up.js" */

import { askCheck } from "../actions/check.js";
import { modifiersIn } from "../actions/manoeuvre.js";
import { moreButton, usual } from "../actions/more.js";
import { deedButton } from "../cast/deeds.js";
import { amendDialog } from "../log/corrections.js";
import { liftButtons } from "../props/wielding.js";
import { button, smallButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { isReady } from "./draft.js";
import { withOurDice } from "./line-up.js";
import { gmsChoices } from "./modifiers.js";

/**
 * What can be done to one target. It takes the modifiers that are in the panel.
 * @param {LineUp} lineUp
 * @param {Sheet} attacker
 */
export function targetedButtons(lineUp, attacker) {
  const { draft, fight } = lineUp;
  const { targets, areaAt, editing, special, proposal, alongWith } = draft;
  if (!fight.combatant(targets[0])) return liftButtons(lineUp, (deed) => lineUp.lift(deed));
  if (targets.length !== 1 || areaAt || editing || special || proposal || alongWith.length)
    return null;
  const choices = modifiersIn(gmsChoices(fight.game, true), draft.choices);
  const action = { do: "manoeuvre", who: attacker.id, target: targets[0], choices, wait: true };
  return usual(fight.game, fight.view.status[attacker.id].targeted).map((name) =>
    deedButton(attacker, fight.game.manoeuvres[name], async () => {
      if ((await fight.act({ ...action, name }))?.status === "done") lineUp.clear();
    }),
  );
}

/**
 * @param {LineUp} lineUp
 * @param {Sheet} attacker
 */
export function gmsMoreButton(lineUp, { id: who, name }) {
  const { fight, draft } = lineUp;
  if (draft.editing || draft.proposal) return null;
  const play = async (/** @type {Data} */ action) => {
    if ((await fight.play({ ...action, who })).status === "done") lineUp.clear();
  };
  const check = () => {
    const target = fight.combatant(lineUp.draft.targets[0])?.id ?? null;
    askCheck(fight, { who, target }, doer.buttons);
  };
  /** @type {Entry} */
  const grant = ["Grant another action", () => doer.act({ do: "grant" })];
  /** @type {Doer} */
  const doer = {
    fight,
    setup: lineUp,
    who,
    modifiers: gmsChoices(fight.game, true),
    offered: () => [...fight.view.status[who].targeted, ...fight.view.status[who].manoeuvres],
    entries: () => [["A check…", check], ...(fight.view.turns.round ? [grant] : [])],
    act: (action) => fight.act({ ...action, who }),
    buttons: (action) => ({
      "Roll it!": () => play(withOurDice(fight, action())),
      "Real dice": () => play({ ...action(), wait: true }),
    }),
  };
  return moreButton(doer, { class: !isReady(draft) && "small", "aria-label": `More: ${name}` });
}

/**
 * For a check that a player has proposed: the GM's whole dialog, in which it can leave a condition.
 * @param {LiveFight} fight
 * @param {number} id of the proposal
 * @param {Data} action
 */
export function checkTermsButton(fight, id, action) {
  const open = () =>
    askCheck(fight, action, (changed) => ({
      Approve: () => fight.hosting.approve(id, false, changed()),
      "Real dice": () => fight.hosting.approve(id, true, changed()),
    }));
  return button("More…", open, { "aria-label": "More about this check" });
}

/**
 * For the log: a grab or the like is ruled again with other modifiers.
 * @param {LiveFight} fight
 * @param {{version: number, action: Data}} played
 */
export function editModifiersButton(fight, { version, action }) {
  const { game } = fight;
  if (action.do !== "manoeuvre" || !game.close_manoeuvres.includes(action.name)) return null;
  const title = `Edit this ${game.manoeuvres[action.name].toLowerCase()}`;
  const edit = () => {
    const choices = { ...action.choices };
    const content = (/** @type {Form} */ form) => [
      h("p", {}, "Its dice are kept."),
      form.inputs(gmsChoices(game, true), choices, { path: "choices." }),
    ];
    amendDialog(fight, version, { title }, content, () => ({ choices }));
  };
  return smallButton(title, edit);
}
