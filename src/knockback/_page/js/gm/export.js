// Taking a fight out as a file, and bringing one back.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { App } from "../types.js" */

import { exportLink } from "../home/fights.js";
import { restoreButton } from "../importing/receive.js";
import { address } from "../server/api.js";
import { download } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/**
 * @param {App} app
 * @param {LiveFight} fight
 */
export function openExport(app, { path, view }) {
  openDialog({ title: "Export" }, () => [
    h(
      "p",
      {},
      "Every action is saved as it happens. An export is one file with the cast, the map and the log, for a backup or another computer.",
    ),
    h(
      "footer",
      {},
      exportLink("Export the fight", view.name, { class: "button primary" }),
      download("Log as Markdown", address(`${path}/log`), `${view.name}.md`),
      restoreButton(app),
    ),
  ]);
}
