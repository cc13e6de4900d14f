// What the selected walls are made of. Each change is saved as it is made.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Data, Wall } from "../types.js" */
/** @import { Field } from "../ui/fields.js" */
/** @import { WallTool } from "./tool.js" */

import { h } from "../ui/dom.js";
import { Form, formElement } from "../ui/form.js";

const MAKE = ["kind", "material", "thickness_in", "toughness"];

/** @param {WallTool} tool */
export function wallInspector({ fight, selection, inForce }) {
  /** @type {(Wall & Data)[]} */
  const walls = selection;
  const [first] = walls;
  const ids = walls.map(({ id }) => id);
  const isShared = (/** @type {string} */ name) =>
    walls.every((each) => each[name] === first[name]);
  const fields = fieldsFor(walls, fight).map((field) =>
    isShared(field.name) ? field : { ...field, nullable: true, default: null },
  );
  const values = Object.fromEntries(
    fields.map(({ name }) => [name, isShared(name) ? first[name] : null]),
  );
  const isAlike = MAKE.every(isShared);
  inForce.ask(isAlike ? Object.fromEntries(MAKE.map((name) => [name, first[name]])) : null);
  const set = (/** @type {Data} */ changes) => fight.act({ do: "edit_walls", ids, changes });
  const toughness = isAlike ? (inForce.answer?.toughness ?? "…") : "it varies";
  return formElement(
    { key: ids.join() },
    h("h3", {}, `${ids.length} selected`, h("output", {}, `Toughness in force: ${toughness}`)),
    new Form(null, fight.view.units).inputs(fields, values, { set, onLeaving: true }),
  );
}

/**
 * A thickness is that of a material, so it is asked for only with one.
 * @param {Wall[]} walls
 * @param {LiveFight} fight
 * @returns {Field[]}
 */
function fieldsFor(walls, { catalogue, game }) {
  const unused = [
    "creature",
    !game.features.includes("debris") && "debris",
    !walls.every(({ material }) => material) && "thickness_in",
  ];
  return catalogue.wall
    .filter(({ name }) => !unused.includes(name))
    .map((field) =>
      field.name === "material"
        ? { ...field, kind: "choice", choices: catalogue.materials }
        : field,
    );
}
