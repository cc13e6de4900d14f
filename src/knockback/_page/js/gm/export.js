// Taking a fight out as a file, and bringing one back.

/** @import { LiveFight } from "../server/live-fight.js" */

import { exportButton } from "../home/fights.js";
import { restoreButton } from "../importing/receive.js";
import { copyButton } from "../log/markdown.js";
import { stillButton } from "../map/still.js";
import { row } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { downloadButton } from "../ui/download.js";

/** @param {LiveFight} fight */
export function openExport({ path, view }) {
  openDialog({ title: "Export" }, () => [
    h(
      "p",
      {},
      "Every action is saved as it happens. An export is one file with the cast, the map and the log, for a backup or another computer.",
    ),
    h("p", {}, "To post, as Markdown. This is only what the players may know:"),
    row(
      downloadButton("Log as Markdown", `${path}/log`, `${view.name}.md`),
      copyButton("Copy the status", `${path}/status`, {}),
    ),
    h("p", {}, "For the GM alone, with hidden names and every number:"),
    row(
      downloadButton("Log with secrets", `${path}/log`, `${view.name} (GM).md`, {}, { gm: true }),
      copyButton("Status with secrets", `${path}/status`, { gm: true }),
    ),
    h(
      "footer",
      {},
      exportButton("Export the fight", view.name, { class: "primary" }),
      stillButton(view.name),
      restoreButton(),
    ),
  ]);
}
