// Passing the turn, delaying it, readying an action and stepping in.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Data, Sheet, View } from "../types.js" */

import { randomInteger } from "../server/api.js";
import { button } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { ownField } from "../ui/fields.js";
import { frameFor } from "./edit.js";

const NEXT = { do: "next", wait: true };
const READIED = ownField("text", "For what, and when (optional)", "text", { default: "" });

/**
 * While dice wait, the GM says whether they are finished or dropped first.
 * @param {LiveFight} fight
 */
export function nextTurn(fight) {
  const { pending, turns } = fight.view;
  if (!pending || !turns.round) return fight.act(NEXT);
  const isTurnsEnd = pending.kind === "next";
  const words = isTurnsEnd
    ? "The turn ends once this check is rolled."
    : `${pending.title}: that is not finished.`;
  const gone = () => fight.view.pending?.id !== pending.id && "Those dice wait no longer.";
  const finish = () =>
    fight.play({ ...NEXT, seed: randomInteger(), own_dice: fight.hosting.seated });
  formDialog(
    { title: "Dice are waiting", kind: "brief", gone },
    () => [
      h("p", {}, words),
      h("p", {}, pending.problem ?? "We can roll the rest for everyone, and decline any choice."),
    ],
    {
      ...(!pending.problem && { "Roll the rest, and go on": finish }),
      ...((!isTurnsEnd || pending.problem) && { "Drop it, and go on": () => fight.play(NEXT) }),
      "Keep waiting": async () => {},
    },
  );
}

/**
 * Each shows only on a row that can use it. A group delays as one, and its members ready singly.
 * @param {LiveFight} fight
 * @param {Sheet[]} members one combatant, or a group
 * @param {string} name
 * @param {{whole: boolean, own: boolean}} turn whether the row stands for its `whole` turn, and
 *   whether it is one combatant's `own`
 */
export function turnButtons(fight, members, name, { whole, own }) {
  const { turns, pending } = fight.view;
  const among = (/** @type {number[]} */ ids) => members.find(({ id }) => ids.includes(id));
  const up = among(turns.up);
  const readied = own && among(turns.readied);
  const waiting = (whole && among(turns.delaying)) || (!up && readied);
  const act = (/** @type {Data} */ action) => () => fight.act(action);
  // A change of turn would drop the dice that wait.
  const key = (/** @type {string} */ label, /** @type {() => unknown} */ onPress, kind = "small") =>
    button(label, onPress, {
      class: kind,
      disabled: Boolean(pending),
      "aria-label": `${label}: ${name}`,
    });
  return [
    up && whole && key("Delay", act({ do: "delay" })),
    up && own && !readied && key("Ready", () => askReady(fight, up)),
    waiting && key("Step in", act({ do: "step_in", who: waiting.id, wait: true }), "small primary"),
  ];
}

/**
 * @param {LiveFight} fight
 * @param {Sheet} combatant
 */
function askReady(fight, combatant) {
  const action = { do: "ready", who: combatant.id, text: "" };
  formDialog(
    { ...frameFor(fight, combatant), title: `${combatant.name} readies an action`, kind: "brief" },
    (form) => form.inputs([READIED], action),
    { Ready: () => fight.play(action) },
  );
}

/**
 * What someone has used of this turn, and been given.
 * @param {View} view
 * @param {number} who
 */
export function actionsNote({ turns: { spent, granted } }, who) {
  const used = (spent[who] ?? []).filter((cost) => cost !== "free");
  return [granted[who] && `${granted[who]} extra granted`, used.length && `used ${used.join(", ")}`]
    .filter(Boolean)
    .join(" · ");
}
