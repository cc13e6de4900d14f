// Portraits as tokens. Each is fetched once, and cut round.

/** @import { View } from "../types.js" */

import { fightPath } from "../server/api.js";
import { file } from "../server/transport.js";
import { redraw } from "../ui/redraw.js";

const PORTRAIT_PIXELS = 256;
const ASK_AGAIN_MS = 30_000;

/** @type {Map<string, string | null>} by id, which is the same wherever a picture is kept */
const addresses = new Map();
/** @type {Map<string | null, HTMLCanvasElement>} by address */
const drawn = new Map();

/**
 * Null until it has come, and then the page is drawn again.
 * @param {{portrait?: string | null}} sheet
 * @param {View} [view] the fight that it is in, or else the roster
 */
export function portraitOf({ portrait: id }, view) {
  if (!id) return null;
  if (!addresses.has(id)) {
    addresses.set(id, null);
    file(`${view ? fightPath(view.name) : "/roster"}/pictures/${id}`)
      .then((picture) => createImageBitmap(picture))
      .then((image) => keep(id, squared(image, true)))
      .catch(() => setTimeout(() => addresses.delete(id), ASK_AGAIN_MS));
  }
  return addresses.get(id) ?? null;
}

/**
 * @param {string} id
 * @param {HTMLCanvasElement} canvas
 */
function keep(id, canvas) {
  canvas.toBlob((blob) => {
    const address = blob && URL.createObjectURL(blob);
    addresses.set(id, address);
    drawn.set(address, canvas);
    redraw();
  });
}

/**
 * For a drawing that is to be a file of its own, which can load nothing.
 * @param {string} drawing its text
 */
export function withPortraitsIn(drawing) {
  const embedded = (/** @type {string} */ whole, /** @type {string} */ address) =>
    drawn.has(address) ? `href="${drawn.get(address)?.toDataURL()}"` : whole;
  return drawing.replace(/href="(blob:[^"]+)"/g, embedded);
}

/**
 * The largest square in it, nearer the top, where a face is.
 * @param {ImageBitmap} image
 * @param {boolean} isRound
 */
export function squared(image, isRound) {
  const size = PORTRAIT_PIXELS;
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  if (isRound) {
    pen.arc(size / 2, size / 2, size / 2, 0, 2 * Math.PI);
    pen.clip();
  }
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, size, size);
  pen.imageSmoothingQuality = "high";
  const side = Math.min(image.width, image.height);
  const [x, y] = [(image.width - side) / 2, (image.height - side) / 5];
  pen.drawImage(image, x, y, side, side, 0, 0, size, size);
  return canvas;
}
