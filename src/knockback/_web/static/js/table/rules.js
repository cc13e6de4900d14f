// The fight's house rules.

/** @import { LiveFight } from "../server/live-fight.js" */

import { formDialog } from "../ui/dialog.js";
import { changesBetween, isEmpty, ownField } from "../ui/fields.js";

const METRES = ownField("metres", "Metres", "flag", {
  help: "Lengths are asked for in metres, and new rulings give them so.",
});

/** @param {LiveFight} fight */
export function editRules(fight) {
  const opened = fight.view;
  const typed = { ...opened.options };
  const display = { metres: opened.units === "m" };
  const save = async () => {
    const options = changesBetween(opened.options, typed);
    const { units } = changesBetween(opened, { units: display.metres ? "m" : "ft" });
    if (units || !isEmpty(options)) await fight.play({ do: "settings", options, units });
  };
  formDialog(
    { title: "House rules" },
    (form) => [
      form.inputs(fight.game.options, typed, { explained: true }),
      form.inputs([METRES], display, { explained: true }),
    ],
    { Save: save },
  );
}
