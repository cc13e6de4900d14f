// What lies under everything: the map's extent, its picture and the grid.

/** @import { MapView, Picture, View } from "../types.js" */
/** @import { Camera } from "./camera.js" */

import { fightPath } from "../server/api.js";
import { Lookup } from "../server/lookup.js";
import { file } from "../server/transport.js";
import { svg } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";

const FINEST_GRID_PIXELS = 6;

let lastAddress = "";
/** A page shows one map at a time. */
const shown = new Lookup(async (path) => {
  const picture = await file(path);
  URL.revokeObjectURL(lastAddress);
  lastAddress = URL.createObjectURL(picture);
  return { path, address: lastAddress };
}, redraw);

/**
 * Null until it has come, and then the page is drawn again.
 * @param {string} fight its name
 * @param {Picture} picture
 */
export function pictureAddress(fight, { id }) {
  const path = `${fightPath(fight)}/pictures/${encodeURIComponent(id)}`;
  shown.ask(path);
  return shown.answer?.path === path ? shown.answer.address : null;
}

/** @param {View} view */
export function backdrop({ name, map: { picture, width_ft, height_ft } }) {
  return [
    width_ft && height_ft && svg("rect", { class: "ground", width: width_ft, height: height_ft }),
    picture &&
      svg("image", {
        href: pictureAddress(name, picture),
        x: picture.at[0],
        y: picture.at[1],
        width: picture.width_ft,
        height: picture.height_ft,
        preserveAspectRatio: "none",
      }),
  ];
}

/**
 * @param {MapView} board
 * @param {Camera} camera
 */
export function grid({ grid_ft: side, snap }, { box, scale }) {
  if (!snap || side * scale < FINEST_GRID_PIXELS) return null;
  const pattern = { id: "squares", patternUnits: "userSpaceOnUse", width: side, height: side };
  return [
    svg("pattern", pattern, svg("path", { d: `M0 ${side}V0H${side}` })),
    svg("rect", { class: "grid", fill: "url(#squares)", ...box }),
  ];
}
