// The bar over the GM's screen.

/** @import { Table } from "./screen.js" */

import { renameFight } from "../home/new-fight.js";
import { noticeButton, share, tableToggle } from "../hosting/share.js";
import { openImport } from "../importing/receive.js";
import { redo, undo } from "../log/undo.js";
import { editMap } from "../picture/map-settings.js";
import { PropTool } from "../props/tool.js";
import { host } from "../server/host.js";
import { button, logo, toggleButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { openExport } from "./export.js";
import { editRules } from "./rules.js";

/** @param {Table} table */
export function topBar(table) {
  const { fight, tool } = table;
  const { name, can_undo, can_redo, pending } = fight.view;
  const isFurnishing = tool instanceof PropTool;
  const isDrawing = tool !== table.playTool && !isFurnishing;
  const done = () => table.use();
  return h(
    "header",
    { class: "bar" },
    logo("#"),
    h(
      "h1",
      {},
      button(name, () => renameFight(name), { title: "Rename or duplicate" }),
      h("small", {}, fight.game.title),
    ),
    h(
      "nav",
      {},
      button("Undo", () => undo(fight), { disabled: !can_undo, title: "Ctrl+Z" }),
      button("Redo", () => redo(fight), {
        disabled: !can_redo || Boolean(pending),
        title: "Ctrl+Shift+Z",
      }),
      toggleButton("Walls", isDrawing, isDrawing ? done : () => table.drawWith("Walls")),
      toggleButton(
        "Props",
        isFurnishing,
        isFurnishing ? done : () => table.use(new PropTool(table)),
      ),
      button("Map", () => editMap(fight)),
      button("Import", openImport),
      button("Export", () => openExport(fight)),
      button("Rules", () => editRules(fight)),
    ),
    h(
      "div",
      { class: "row sharing" },
      noticeButton(fight),
      host.inBar?.(fight),
      tableToggle(fight.hosting),
      button("Share", () => (host.share ?? share)(fight)),
    ),
  );
}
