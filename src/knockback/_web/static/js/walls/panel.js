// The panel for drawing walls.

/** @import { WallTool } from "./tool.js" */

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised } from "../ui/fields.js";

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
  const modes = MODES.map((each) =>
    button(capitalised(each), () => tool.use(each), {
      ...small,
      "aria-pressed": String(mode === each),
    }),
  );
  return h(
    "section",
    { key: "walls", class: "panel task", "aria-label": "Walls" },
    h("header", {}, h("h2", {}, "Walls"), button("Done", tool.done, { class: "primary" })),
    h(
      "div",
      { class: "scroll" },
      h(
        "div",
        { class: "row" },
        modes,
        button("Select all", () => tool.selectAll(), small),
      ),
      h("p", { class: "hint" }, HINTS[mode] ?? LINE_HINT),
      chain.length > 0 && button("End the line", () => tool.endChain(), small),
      selection.length > 0 && [tool.inspector.draw(selection), button("Erase", () => tool.erase())],
    ),
  );
}
