// The panel for drawing areas. Each change to the selected one is saved as it is made.

/** @import { Area, Data } from "../types.js" */
/** @import { AreaTool } from "./tool.js" */

import { button, menuField, row, smallButton } from "../ui/controls.js";
import { capitalised } from "../ui/fields.js";
import { Form, formElement } from "../ui/form.js";
import { drawingPanel } from "../walls/panel.js";

/** @type {Record<string, string>} */
const HINTS = {
  rectangle:
    "Drag from corner to corner, or click both. Then give it a height, water or a ceiling.",
  polygon: "Click corner by corner, and end on the first or the last. Alt leaves the grid.",
  select: "Click an area. Drag it, or one of its corners.",
};

/** @param {AreaTool} tool */
export function areaPanel(tool) {
  const { selection, mode, corners } = tool;
  return drawingPanel("Areas", tool, HINTS, null, [
    corners.length > 0 &&
      row(
        corners.length > 2 && smallButton("Close the shape", () => tool.close()),
        smallButton("Take back a corner", () => tool.erase()),
      ),
    mode === "select" && areaMenu(tool),
    selection && [inspector(tool, selection), button("Erase", () => tool.erase())],
  ]);
}

/**
 * For the keyboard, and for an area that lies under another.
 * @param {AreaTool} tool
 */
function areaMenu(tool) {
  const options = tool.fight.view.map.areas.map(({ id, name }, index) => [
    String(id),
    capitalised(name ?? `area ${index + 1}`),
  ]);
  const choose = (/** @type {string} */ id) => tool.select(id ? Number(id) : null);
  return menuField("Selected", [["", "–"], ...options], String(tool.selection?.id ?? ""), choose);
}

/**
 * @param {AreaTool} tool
 * @param {Area} area
 */
function inspector({ fight }, area) {
  const set = (/** @type {Data} */ changes) => fight.act({ do: "edit_area", id: area.id, changes });
  const form = new Form(null, fight.view.units);
  const fields = form.short(fight.catalogue.area, area, "More", { set, onLeaving: true });
  return formElement({ key: area.id }, fields);
}
