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

const MODES = ["wall", "room", "door", "window", "object", "select"];
/** @type {Record<string, string>} */
const HINTS = {
  select: "Click a wall, or drag a box round many. Shift adds. Drag to move.",
  room: "Drag from corner to corner, or click both.",
};
const LINE_HINT = "Drag, or click corner by corner and click the last twice. Alt leaves the grid.";

/** @param {WallTool} tool */
export function wallPanel(tool) {
  const { selection, mode, chain } = tool;

  return drawingPanel(
    "Walls",
    tool.table,
    row(
      modeButtons(MODES, tool),
      smallButton("Select all", () => tool.selectAll()),
    ),
    hint(HINTS[mode] ?? LINE_HINT),
    chain.length > 0 && smallButton("End the line", () => tool.endChain()),
    selection.length > 0 && [wallInspector(tool), button("Erase", () => tool.erase())],
  );
}

/**
 * @param {"Walls" | "Areas"} title
 * @param {Table} table
 * @param {Child[]} content
 */
export function drawingPanel(title, table, ...content) {
  const other = title === "Walls" ? "Areas" : "Walls";
  return h(
    "section",
    { key: title, class: "panel task drafting", "aria-label": title },
    heading(
      title,
      button(other, () => table.drawWith(other), {
        title: "Walls, or roofs, pits and water",
      }),
      button("Done", () => table.use(), { class: "primary" }),
    ),
    scrolling(...content),
  );
}

/**
 * @param {string[]} modes
 * @param {{mode: string, use: (mode: string) => void}} tool
 */
export function modeButtons(modes, tool) {
  return modes.map((each) =>
    toggleButton(capitalised(each), tool.mode === each, () => tool.use(each), { class: "small" }),
  );
}
