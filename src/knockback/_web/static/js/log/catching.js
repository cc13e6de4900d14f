// Catching someone whose fall is in the log. The other dice are kept.

/** @import { LiveFight } from "../server/live-fight.js" */

import { button, labelled, menu } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { amendment, whyGone } from "./corrections.js";

/**
 * The faller's own side is listed first.
 * @param {LiveFight} fight
 * @param {number} hit
 * @param {number} who
 */
export function catchButton(fight, hit, who) {
  const { combatants, status } = fight.view;
  const isAlly = (/** @type {number} */ id) => status[id].camp === status[who]?.camp;
  const able = combatants
    .filter(({ id }) => id !== who && !status[id].out)
    .sort((a, b) => +isAlly(b.id) - +isAlly(a.id))
    .map(({ id, name }) => [String(id), name]);
  const ask = () => {
    let [[catcher]] = able;
    formDialog(
      { title: "Catch!", kind: "brief", gone: () => whyGone(fight, hit) },
      () => [
        labelled(
          "Who catches?",
          menu(able, catcher, (id) => (catcher = id)),
        ),
        h("p", {}, "The other dice are kept."),
      ],
      {
        "Rule again": () =>
          fight.play(amendment(hit, { targets: [{ who, catcher: Number(catcher) }] })),
      },
    );
  };
  return able.length > 0 && button("Catch!", ask, { class: "small primary" });
}
