// The palette of props, and the numbers of the one that is selected.

/** @import { Data, Prop } from "../types.js" */
/** @import { PropTool } from "./tool.js" */

import { button, heading, hint, row, scrolling, toggleButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised } from "../ui/fields.js";
import { Form, formElement } from "../ui/form.js";
import { onGrid } from "../walls/pen.js";
import { propIcon } from "./art.js";

/** @param {PropTool} tool */
export function propPanel(tool) {
  const { fight, selected, table } = tool;
  return h(
    "section",
    { key: "props", class: "panel task drafting tall", "aria-label": "Props" },
    heading(
      "Props",
      button("Done", () => table.use(), { class: "primary" }),
    ),
    scrolling(
      h(
        "div",
        { class: "palette" },
        fight.catalogue.props.map((model) => paletteKey(tool, model)),
      ),
      selected
        ? inspector(tool, selected)
        : hint("Click the map to place one. Click a prop to change it."),
    ),
  );
}

/**
 * From the keyboard, it is placed in the middle of the screen.
 * @param {PropTool} tool
 * @param {Prop} model
 */
function paletteKey(tool, model) {
  const choose = (/** @type {MouseEvent} */ { detail }) => {
    tool.model = model;
    return detail || tool.place(onGrid(tool.stage.camera.centre, tool.fight.view.map, false));
  };
  return toggleButton([propIcon(model), capitalised(model.name)], tool.model === model, choose, {
    key: model.kind,
  });
}

/**
 * Each change is saved as it is made.
 * @param {PropTool} tool
 * @param {Prop} prop
 */
function inspector(tool, prop) {
  const { catalogue, view } = tool.fight;
  const set = (/** @type {Data} */ changes) => tool.edit(changes);
  const fields = catalogue.prop.map((field) => ({ ...field, required: field.kind !== "choice" }));
  return formElement(
    { key: prop.id, "aria-label": "The selected prop" },
    row(
      h("h3", {}, capitalised(prop.name)),
      button("Turn", () => tool.turn(), { class: "small", title: "T, or drag its knob" }),
      button("Copy", () => tool.copy(), { class: "small", title: "C" }),
      button("Remove", () => tool.remove(), { class: "small", title: "Delete" }),
    ),
    new Form(null, view.units).short(fields, prop, "Size and dents", { set, onLeaving: true }),
  );
}
