// Taking a fight out as a file, and bringing one back.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { App } from "./app.js" */

import { exportButton } from "../home/fights.js";
import { restoreButton } from "../importing/receive.js";
import { stillButton } from "../map/still.js";
import { downloadButton } from "../ui/controls.js";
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
      exportButton("Export the fight", view.name, { class: "primary" }),
      downloadButton("Log as Markdown", `${path}/log`, `${view.name}.md`),
      stillButton(view.name),
      restoreButton(app),
    ),
  ]);
}
