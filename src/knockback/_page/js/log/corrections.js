// Mending a die of an action in the log, or rerolling it. The other dice are kept.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Data, LoggedDie } from "../types.js" */
/** @import { Frame } from "../ui/dialog.js" */
/** @import { Form } from "../ui/form.js" */
/** @import { Child } from "../ui/dom.js" */

import { smallButton } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { ownField, signed } from "../ui/fields.js";

/**
 * It names its hit, so that it never lands on a newer one. With no seed, any later dice come from
 * where the first ones did.
 * @param {number} hit
 * @param {Data} changes
 */
export function amendment(hit, changes) {
  return { do: "amend", hit, wait: true, ...changes };
}

/**
 * @param {LiveFight} fight
 * @param {number} hit
 * @param {LoggedDie[]} dice
 */
export function diceButtons(fight, hit, dice) {
  const { reroll } = fight.game;
  return [
    dice.length > 0 && smallButton("Change a die", () => changeDie(fight, hit, dice)),
    reroll &&
      dice.some(isUnspent) &&
      smallButton(reroll, () => rerollDie(fight, hit, dice, reroll)),
  ];
}

/** @param {LoggedDie} die */
function isUnspent({ reroll }) {
  return typeof reroll !== "number";
}

/**
 * @param {LiveFight} fight
 * @param {number} hit
 * @param {LoggedDie[]} dice
 */
function changeDie(fight, hit, dice) {
  /** @type {{die: LoggedDie, face: number | null}} */
  const state = { die: dice[0], face: null };
  const content = (/** @type {Form} */ form) => {
    const label = isUnspent(state.die) ? "It really shows" : "Before the reroll, it really showed";
    return [
      h("p", {}, "The other dice are kept."),
      diceList(dice, state, () => true),
      faceBox(form, state.die, label, state, true),
    ];
  };
  amendDialog(fight, hit, { title: "Change a die" }, content, () => ({
    targets: [{ who: state.die.target, rolls: { [state.die.key]: state.face } }],
  }));
}

/**
 * A hero's own failed check is offered, or else any die of a hero's. No foe's is, unasked.
 * @param {LiveFight} fight
 * @param {number} hit
 * @param {LoggedDie[]} dice
 * @param {string} title
 */
function rerollDie(fight, hit, dice, title) {
  const { status } = fight.view;
  const own = dice.filter((die) => isUnspent(die) && status[die.combatant ?? -1]?.camp === "hero");
  /** @type {{die: LoggedDie | undefined, face: number | null}} */
  const state = { die: own.find(({ failed }) => failed) ?? own.at(0), face: null };
  const left = (/** @type {LoggedDie} */ { combatant }) => {
    const { camp, rerolls_left } = fight.view.status[combatant ?? -1] ?? {};
    return (camp === "hero" || rerolls_left > 0) && `${rerolls_left || "none"} left`;
  };
  const content = (/** @type {Form} */ form) => [
    h(
      "p",
      {},
      "Type only what the die shows, or leave it empty and we roll it. The log says what it counts as. The other dice are kept.",
    ),
    diceList(dice, state, isUnspent, left),
    faceBox(form, state.die ?? dice[0], "The reroll shows", state, false),
  ];
  amendDialog(fight, hit, { title, verb: "Reroll" }, content, () => {
    const { die = dice[0], face } = state;
    const reroll = face === null ? { roll_again: [die.key] } : { rerolls: { [die.key]: face } };
    return { targets: [{ who: die.target, ...reroll }] };
  });
}

/**
 * The list gives totals, so where something is added to the dice, the total is what is asked for.
 * @param {Form} form
 * @param {LoggedDie} die
 * @param {string} label
 * @param {{face: number | null}} state
 * @param {boolean} required
 */
function faceBox(form, { dice, low, high, modifier }, label, state, required) {
  const words = modifier ? `The total of ${dice}, with the ${signed(modifier)}` : label;
  return form.inputs([ownField("face", words, "integer", { low, high, required })], state);
}

/**
 * @param {LoggedDie[]} dice
 * @param {{die: LoggedDie | undefined}} state
 * @param {(die: LoggedDie) => boolean} canChoose
 * @param {(die: LoggedDie) => string | false} [note] on a die that has not been rerolled
 */
function diceList(dice, state, canChoose, note) {
  const rows = dice.map((die) => {
    const radio = h("input", {
      type: "radio",
      name: "die",
      required: true,
      disabled: !canChoose(die),
      checked: die === state.die,
      oninput: () => (state.die = die),
    });
    const words = isUnspent(die) ? note?.(die) : "rerolled already";
    return h("label", {}, radio, die.label, words && h("small", {}, words));
  });
  return h("fieldset", { class: "dice-list stack", "aria-label": "Die" }, rows);
}

/**
 * It closes if the hit can no longer be changed.
 * @param {LiveFight} fight
 * @param {number} hit
 * @param {Frame & {verb?: string}} frame
 * @param {(form: Form) => Child} content
 * @param {() => Data} changes
 */
export function amendDialog(fight, hit, { verb = "Rule again", ...frame }, content, changes) {
  const gone = () =>
    !fight.view.amendable.some(({ version }) => version === hit) &&
    "The fight has moved on, so that hit can no longer be changed.";
  formDialog({ ...frame, gone }, content, { [verb]: () => fight.play(amendment(hit, changes())) });
}
