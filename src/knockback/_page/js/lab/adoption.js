// Making a rule set that has been tried the fight's own.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Data } from "../types.js" */
/** @import { Lab } from "./lab.js" */
/** @import { RuleSet } from "./rules-file.js" */

import { bullets, button } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { isEmpty } from "../ui/fields.js";
import { optionInWords } from "./rules-file.js";

/**
 * @param {Lab} lab
 * @param {RuleSet} set
 */
export function adoptButton(lab, set) {
  const { changed, kept } = lab.adoption(set);
  if (isEmpty(changed)) return h("em", {}, isEmpty(kept) ? "In use" : "In use, with later changes");
  const props = { class: "small primary", "aria-label": `Adopt: ${set.name}` };
  return button("Adopt", () => confirm(lab, set), props);
}

/**
 * @param {Lab} lab
 * @param {RuleSet} set
 */
function confirm(lab, set) {
  const content = () => {
    const { changed, kept } = lab.adoption(set);
    return [
      h("p", {}, "This changes:"),
      optionLines(lab.fight, changed, (now, then) => `from ${now} to ${then}`),
      !isEmpty(kept) && [
        h("p", {}, "Saved since the simulation began, and so kept:"),
        optionLines(lab.fight, kept, (now) => now),
      ],
    ];
  };
  const frame = { title: `Adopt “${set.name}”`, kind: "brief adoption" };
  formDialog(frame, content, { Adopt: () => lab.adopt(set) });
}

/**
 * @param {LiveFight} fight
 * @param {Data} options
 * @param {(now: string, then: string) => string} worded
 */
function optionLines({ game, view }, options, worded) {
  const lines = game.options
    .filter(({ name }) => name in options)
    .map((field) => {
      const [now, then] = [view.options, options].map((each) =>
        optionInWords(field, each[field.name], view.units),
      );
      return `${field.label}: ${worded(now, then)}`;
    });
  return bullets(lines);
}
