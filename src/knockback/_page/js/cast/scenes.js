// Ending a scene, and starting the next as a new fight.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Table } from "../gm/screen.js" */

import { call, requestId } from "../server/api.js";
import { formDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { ownField } from "../ui/fields.js";

const NAME = ownField("name", "Name", "text", { default: "", required: true });

/** @param {LiveFight} fight */
export function endScene(fight) {
  const words = "All but beaten foes shake off their harm and conditions, and initiative ends.";
  formDialog({ title: "End the scene?", kind: "brief" }, () => h("p", {}, words), {
    "End it": () => fight.play({ do: "recover" }),
    "Play on": async () => {},
  });
}

/** @param {Table} table */
export function nextScene({ app, fight: { view, hosting } }) {
  const typed = { name: numberedAfter(view.name) };
  const start = (/** @type {boolean} */ rested) => async () => {
    const body = { ...typed, party: view.name, rested, ...requestId() };
    await app.open((await call("POST", "/fights", { body })).name);
  };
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
