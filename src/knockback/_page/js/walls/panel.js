// The panel for drawing walls.

/** @import { Table } from "../gm/screen.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { WallTool } from "./tool.js" */

import {
  button,
  heading,
  hint,
  row,
  scrolling,
  smallButton,
  toggleButton,
} from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised } from "../ui/fields.js";
import { wallInspector } from "./inspector.js";

const LINE_HINT = "Drag, or click corner by corner and click the last twice. Alt leaves the grid.";
const HINTS = {
  wall: LINE_HINT,
  room: "Drag from corner to corner, or click both.",
  door: LINE_HINT,
  window: LINE_HINT,
  object: LINE_HINT,
  select: "Click a wall, or drag a box round many. Shift adds. Drag to move.",
};

/** @param {WallTool} tool */
export function wallPanel(tool) {
  const selectAll = smallButton("Select all", () => tool.selectAll());
  return drawingPanel("Walls", tool, HINTS, selectAll, [
    tool.chain.length > 0 && smallButton("End the line", () => tool.endChain()),
    tool.selection.length > 0 && [wallInspector(tool), button("Erase", () => tool.erase())],
  ]);
}

/**
 * @param {"Walls" | "Areas"} title
 * @param {{table: Table, mode: string, use: (mode: string) => void}} tool
 * @param {Record<string, string>} hints for each of its modes
 * @param {Child} afterModes
 * @param {Child} content
 */
export function drawingPanel(title, tool, hints, afterModes, content) {
  const { table, mode } = tool;
  const other = title === "Walls" ? "Areas" : "Walls";
  const modes = Object.keys(hints).map((each) =>
    toggleButton(capitalised(each), mode === each, () => tool.use(each), { class: "small" }),
  );
  return h(
    "section",
    { key: title, class: "panel task drafting", "aria-label": title },
    heading(
      title,
      button(other, () => table.drawWith(other), { title: "Walls, or roofs, pits and water" }),
      button("Done", () => table.use(), { class: "primary" }),
    ),
    scrolling(row(modes, afterModes), hint(hints[mode]), content),
  );
}
