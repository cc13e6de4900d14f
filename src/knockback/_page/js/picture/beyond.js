// What lies past the map's edge, as the Map dialog asks for it: a drop, and what is down there.

/** @import { Data, MapView } from "../types.js" */

import { changesBetween, isEmpty, ownField } from "../ui/fields.js";

export const BEYOND = [
  ownField("drop_ft", "A drop of (ft)", "number", { nullable: true }),
  ownField("name", "Down to", "text", { nullable: true, help: "Such as the street." }),
  ownField("water", "It is water", "flag"),
];

/** @param {MapView} board */
export function typedBeyond({ outside }) {
  return {
    drop_ft: outside && 0 - outside.height_ft,
    name: outside?.name ?? null,
    water: outside?.kind === "water",
  };
}

/**
 * A map that has no edge yet takes its picture's, so that a rooftop is one step.
 * @param {MapView} map as it was opened
 * @param {Data} board as it is typed
 * @param {Data} typed
 */
export function changesBeyond(map, { width_ft, height_ft }, typed) {
  const { picture, outside } = map;
  if (isEmpty(changesBetween(typedBeyond(map), typed))) return {};
  const { drop_ft, name, water } = typed;
  if (drop_ft === null && !water) return { outside: null };
  const kind = water ? "water" : "ground";
  const edge = picture && {
    ...(!width_ft && { width_ft: picture.at[0] + picture.width_ft }),
    ...(!height_ft && { height_ft: picture.at[1] + picture.height_ft }),
  };
  return { ...edge, outside: { ...outside, height_ft: 0 - (drop_ft ?? 0), name, kind } };
}
