// The panel for drawing walls.

/** @import { Child } from "../ui/dom.js" */
/** @import { WallTool } from "./tool.js" */

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised } from "../ui/fields.js";

/** @typedef {{done: () => void, swap: () => void}} Exits back to play, or to the other pen */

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
  const small = { class: "small" };
  return drawingPanel(
    "Walls",
    tool.exits,
    h(
      "div",
      { class: "row" },
      modeButtons(MODES, tool),
      button("Select all", () => tool.selectAll(), small),
    ),
    h("p", { class: "hint" }, HINTS[mode] ?? LINE_HINT),
    chain.length > 0 && button("End the line", () => tool.endChain(), small),
    selection.length > 0 && [tool.inspector.draw(selection), button("Erase", () => tool.erase())],
  );
}

/**
 * @param {"Walls" | "Areas"} title
 * @param {Exits} exits
 * @param {Child[]} content
 */
export function drawingPanel(title, { done, swap }, ...content) {
  return h(
    "section",
    { key: title, class: "panel task drafting", "aria-label": title },
    h(
      "header",
      {},
      h("h2", {}, title),
      button(title === "Walls" ? "Areas" : "Walls", swap, {
        title: "Walls, or roofs, pits and water",
      }),
      button("Done", done, { class: "primary" }),
    ),
    h("div", { class: "scroll" }, ...content),
  );
}

/**
 * @param {string[]} modes
 * @param {{mode: string, use: (mode: string) => void}} tool
 */
export function modeButtons(modes, tool) {
  return modes.map((each) =>
    button(capitalised(each), () => tool.use(each), {
      class: "small",
      "aria-pressed": String(tool.mode === each),
    }),
  );
}
