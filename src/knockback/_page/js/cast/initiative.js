// Typing initiative.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Data } from "../types.js" */

import { formDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { changesBetween, ownField } from "../ui/fields.js";
import { inGroups } from "./order.js";

/** @param {LiveFight} fight */
export function typeInitiative(fight) {
  const { round, totals: opened = {} } = fight.view.turns;
  /** @type {Data} */
  const typed = { ...opened };
  const fields = () =>
    inGroups(fight.view.combatants.filter(({ bystander }) => !bystander)).map(
      ([{ id, name, group }, ...others]) =>
        ownField(String(id), others.length ? `Each ${group}` : name, "integer"),
    );
  const totals = () =>
    Object.entries(changesBetween(opened, typed))
      .map(([who, total]) => ({ who: Number(who), total }))
      .filter(({ who, total }) => total !== null && fight.combatant(who));
  formDialog(
    { title: "Initiative" },
    (form) => [
      h("p", {}, "Type the totals. Whoever has none is rolled for."),
      form.inputs(fields(), typed),
    ],
    {
      [round ? "Save" : "Start"]: () => fight.play({ do: "initiative", totals: totals() }),
      ...(round && {
        "Roll afresh": () => fight.play({ do: "initiative", afresh: true }),
        "End initiative": () => fight.play({ do: "end_initiative" }),
      }),
    },
  );
}
