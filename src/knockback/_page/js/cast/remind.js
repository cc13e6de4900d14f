// Adding a condition, or any words, to a combatant.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Sheet } from "../types.js" */

import { menuField, row, tickBox, toggleButton } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { ownField } from "../ui/fields.js";
import { frameFor } from "./edit.js";

const TEXT = ownField("text", "A condition, or any words", "text", { default: "", required: true });
const ENDINGS = [
  ["", "you clear it"],
  ["start", "the start of the next turn"],
  ["next_end", "the end of the next turn"],
];
const THIS_TURN = ["end", "the end of this turn"];

/**
 * @param {LiveFight} fight
 * @param {Sheet} combatant
 */
export function remind(fight, combatant) {
  const { id: who } = combatant;
  const conditions = fight.game.character.find(({ name }) => name === "conditions")?.choices ?? [];
  /** @type {{text: string, shown: boolean | null, at: string, whose: string}} */
  const typed = { text: "", shown: null, at: "", whose: String(who) };
  const isShown = () => typed.shown ?? conditions.includes(typed.text.toLowerCase());
  const add = () => {
    const whose = typed.at === "end" ? (fight.view.turns.current ?? who) : Number(typed.whose);
    const until = typed.at ? { who: whose, at: typed.at } : null;
    return fight.play({ do: "remind", who, text: typed.text, shown: isShown(), until });
  };
  formDialog(
    { ...frameFor(fight, combatant), kind: "remind" },
    (form) => {
      const keys = conditions.map((condition) =>
        toggleButton(condition, condition === typed.text, () => (typed.text = condition), {
          class: "small",
        }),
      );
      const cast = fight.view.combatants.map(({ id, name }) => [String(id), name]);
      const endings = fight.view.turns.round ? [...ENDINGS, THIS_TURN] : ENDINGS;
      return [
        form.inputs([TEXT], typed),
        h("div", { class: "conditions" }, keys),
        row(
          menuField("Until", endings, typed.at, (at) => (typed.at = at)),
          typed.at &&
            typed.at !== "end" &&
            menuField("Whose turn", cast, typed.whose, (id) => (typed.whose = id)),
        ),
        tickBox("Players see it", isShown(), (on) => (typed.shown = on)),
      ];
    },
    { Add: add },
  );
}
