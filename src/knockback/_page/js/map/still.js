// A picture of the map to post. It is drawn from the players' view, so it can hold no secret.

/** @import { Picture, View } from "../types.js" */
/** @import { Camera } from "./camera.js" */

import { withPortraitsIn } from "../picture/portraits.js";
import { call, fightPath } from "../server/api.js";
import { Refusal } from "../server/refusal.js";
import { button } from "../ui/controls.js";
import { create, h, svg } from "../ui/dom.js";
import { saveFile } from "../ui/files.js";
import { attempt } from "../ui/toast.js";
import { pictureAddress } from "./backdrop.js";
import { Stage } from "./stage.js";

const LONG_SIDE_PIXELS = 1000;
const SHORTEST_SHARE = 0.5;
const SHARPNESS = 2;

/** @param {string} fight its name */
export function stillButton(fight) {
  const save = async () => {
    /** @type {View} */
    const view = await call("GET", `${fightPath(fight)}/players`);
    const { round } = view.turns;
    saveFile(await stillOf(view), `${fight}${round ? `, round ${round}` : ""}.png`);
  };
  return button("Save a picture", () => attempt(save), {
    title: "The map as the players see it, to post.",
  });
}

/** @param {View} view */
async function stillOf(view) {
  const stage = new Stage(view, false);
  const [width, height] = sizeOf(view);
  const frame = create(
    h("div", { class: "still", "--width": `${width}px`, "--height": `${height}px` }),
  );
  document.body.append(frame);
  let shapes;
  const canvas = Object.assign(document.createElement("canvas"), {
    width: width * SHARPNESS,
    height: height * SHARPNESS,
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  try {
    // The camera needs the page to measure by, and the shapes need the camera.
    frame.replaceChildren(create(stage.draw({ trouble: null })));
    stage.camera.fit();
    const drawn = create(stage.draw({ trouble: null }));
    frame.replaceChildren(drawn);
    if (drawn.classList.contains("bare"))
      throw new Refusal({ message: "This fight has no map, and nobody is placed on one." });
    pen.fillStyle = getComputedStyle(drawn).backgroundColor;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    if (view.map.picture) stage.layers.ground.replaceChildren();
    shapes = standalone(stage.canvas, canvas);
  } finally {
    frame.remove();
  }
  const { box } = stage.camera;
  if (view.map.picture) await layPicture(pen, view.name, view.map.picture, box);
  const address = URL.createObjectURL(shapes);
  pen.drawImage(await loaded(address), 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(address);
  return /** @type {Promise<Blob>} */ (
    new Promise((done) => canvas.toBlob(/** @type {any} */ (done)))
  );
}

/**
 * In the map's own proportions, where it has an edge.
 * @param {View} view
 */
function sizeOf({ map: { width_ft, height_ft } }) {
  const sides = width_ft && height_ft ? [width_ft, height_ft] : [4, 3];
  return sides.map((side) =>
    Math.round(LONG_SIDE_PIXELS * Math.max(SHORTEST_SHARE, side / Math.max(...sides))),
  );
}

/**
 * The map as a file of its own, with the page's styles in it.
 * @param {Element} map in its stage
 * @param {{width: number, height: number}} size
 */
function standalone(map, { width, height }) {
  const styles = svg("style", {}, [...document.styleSheets].flatMap(rulesOf).join("\n"));
  const stage = create(svg("g", { class: map.parentElement?.className }));
  const file = create(svg("svg", { width, height }, styles, stage));
  const { fontFamily, color } = getComputedStyle(map);
  Object.assign(stage.style, { fontFamily, color });
  stage.append(map);
  const text = withPortraitsIn(new XMLSerializer().serializeToString(file));
  return new Blob([text], { type: "image/svg+xml" });
}

/**
 * @param {CSSStyleSheet | null} sheet
 * @returns {string[]}
 */
function rulesOf(sheet) {
  return [...(sheet?.cssRules ?? [])].flatMap((rule) =>
    rule instanceof CSSImportRule ? rulesOf(rule.styleSheet) : rule.cssText,
  );
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} fight
 * @param {Picture} picture
 * @param {Camera["box"]} box what of the map the canvas shows
 */
async function layPicture(pen, fight, picture, box) {
  const address = pictureAddress(fight, picture);
  if (!address) throw new Refusal({ message: "The map's picture is still coming. Try again." });
  const scale = pen.canvas.width / box.width;
  const { at, width_ft, height_ft } = picture;
  const [x, y] = [(at[0] - box.x) * scale, (at[1] - box.y) * scale];
  pen.drawImage(await loaded(address), x, y, width_ft * scale, height_ft * scale);
}

/** @param {string} src */
async function loaded(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode().catch(() => {
    throw new Refusal({ message: "This browser cannot draw the map's picture." });
  });
  return image;
}
