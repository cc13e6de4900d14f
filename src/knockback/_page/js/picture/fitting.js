// A picture under its grid and the map's walls, so that the GM sees whether they agree.

/** @import { Point } from "../types.js" */
/** @import { Line } from "../walls/pen.js" */

import { h } from "../ui/dom.js";
import { ownField } from "../ui/fields.js";

const WIDTH_PIXELS = 700;
const MOST_GRID_LINES = 400;

/**
 * @typedef {object} Fit
 * @property {Point} at
 * @property {number} width_ft
 * @property {number} height_ft
 * @property {number} grid_ft
 * @property {Line[]} walls
 */

/** @param {number} squares what an empty box means */
export function acrossField(squares) {
  return ownField("across", "Squares across", "number", { low: 1, default: squares });
}

/**
 * @param {CanvasImageSource | null} image null while it loads
 * @param {Fit} fit
 */
export function fitting(image, fit) {
  const shape = fit.height_ft / fit.width_ft;
  const drawn = (/** @type {HTMLCanvasElement} */ canvas) => paint(canvas, image, fit);
  const size = { width: WIDTH_PIXELS, height: Math.round(WIDTH_PIXELS * Math.min(shape, 4)) || 1 };
  return h("canvas", {
    class: "fitting",
    role: "img",
    "aria-label": "The picture with its grid",
    ...size,
    drawn,
  });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasImageSource | null} image
 * @param {Fit} fit
 */
function paint(canvas, image, { at: [left, top], width_ft, height_ft, grid_ft, walls }) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const scale = canvas.width / width_ft;
  pen.reset();
  pen.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
  if (image) pen.drawImage(image, left, top, width_ft, height_ft);

  /** @type {(lines: Line[], colour: string, pixels: number) => void} */
  const strokeAll = (lines, colour, pixels) => {
    pen.beginPath();
    for (const { from, to } of lines) {
      pen.moveTo(...from);
      pen.lineTo(...to);
    }
    Object.assign(pen, { strokeStyle: colour, lineWidth: pixels / scale }).stroke();
  };
  const steps = (/** @type {number} */ start, /** @type {number} */ span) =>
    Array.from(
      { length: Math.min(span / grid_ft + 1, MOST_GRID_LINES) },
      (_, index) => (Math.ceil(start / grid_ft) + index) * grid_ft,
    );
  /** @type {(from: Point, to: Point) => Line} */
  const line = (from, to) => ({ from, to });
  const grid = [
    ...steps(left, width_ft).map((x) => line([x, top], [x, top + height_ft])),
    ...steps(top, height_ft).map((y) => line([left, y], [left + width_ft, y])),
  ];
  strokeAll(grid, "#ffffff80", 3);
  strokeAll(grid, "#1b1730", 1.5);
  strokeAll(walls, "#d12f28", 5);
}
