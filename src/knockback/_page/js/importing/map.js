// The map that an import read, for the GM to check before it is used.

/** @import { Data } from "../types.js" */

import { app } from "../gm/app.js";
import { call } from "../server/api.js";
import { menuField } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { changesBetween, ownField } from "../ui/fields.js";
import { attempt } from "../ui/toast.js";
import { Destination } from "./destination.js";
import { importNotes } from "./notes.js";

/**
 * @param {Blob} file
 * @param {Data} report
 */
export function reviewMap(file, report) {
  const { grid_ft, floors = [], floor } = report.map;
  const read = { grid_ft, floor };
  const typed = { ...read };
  const square = ownField("grid_ft", "Feet a square", "number", { low: 0.5, default: grid_ft });
  const destination = new Destination(file);
  const chooseFloor = async (/** @type {string} */ floor) => {
    typed.floor = floor;
    report =
      (await attempt(() => call("POST", "/import", { body: file, query: { floor } }))) ?? report;
  };
  const floorNames = floors.map((/** @type {string} */ name) => [name, name]);
  return formDialog(
    { title: "Check what was read", units: app.fight?.view.units },
    (form) => [
      h("p", {}, summary(report.map)),
      importNotes([report]),
      floors.length > 1 && menuField("Floor", floorNames, typed.floor, chooseFloor),
      form.inputs([square], typed),
      destination.inputs(form),
    ],
    {
      "Use this map": (force) =>
        destination.upload("/import", { force, ...changesBetween(read, typed) }),
    },
  );
}

/** @param {Data} map */
function summary({ width_ft, height_ft, grid_ft, walls, has_picture }) {
  const squares = [width_ft, height_ft].map((feet) => Math.round(feet / grid_ft)).join(" by ");
  const pieces = `${walls.length} ${walls.length === 1 ? "piece" : "pieces"} of wall`;
  return `A map of ${squares} squares, with ${pieces} and ${has_picture ? "a" : "no"} picture.`;
}
