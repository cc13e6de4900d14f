// Ending a scene, and starting the next as a new fight.

/** @import { LiveFight } from "../server/live-fight.js" */

import { NAME, startFight } from "../home/fights.js";
import { formDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/** @param {LiveFight} fight */
export function endScene(fight) {
  const words = "All but beaten foes shake off their harm and conditions, and initiative ends.";
  formDialog({ title: "End the scene?", kind: "brief" }, () => h("p", {}, words), {
    "End it": () => fight.play({ do: "recover" }),
    "Play on": async () => {},
  });
}

/** @param {LiveFight} fight */
export function nextScene({ view, hosting }) {
  const typed = { name: numberedAfter(view.name) };
  const start = (/** @type {boolean} */ rested) => () =>
    startFight({ ...typed, party: view.name, rested });
  formDialog(
    { title: "Next scene", kind: "brief" },
    (form) => [
      h(
        "p",
        {},
        "A new fight with these heroes, their seats and the house rules. This one is kept.",
        hosting.isShown && " The new one takes its place on the table.",
      ),
      form.inputs([NAME], typed),
    ],
    { "Start as they are": start(false), "Start rested": start(true) },
  );
}

/**
 * "Docks" gives "Docks 2", and that gives "Docks 3".
 * @param {string} name
 */
function numberedAfter(name) {
  const [, stem, number] = name.match(/^(.* )(\d{1,6})$/) ?? ["", `${name} `, "1"];
  return `${stem}${Number(number) + 1}`;
}
