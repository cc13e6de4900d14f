// Laying a new picture under the map.

/** @import { MapView } from "../types.js" */

import { app } from "../gm/app.js";
import { Destination } from "../importing/destination.js";
import { formDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { acrossField, fitting } from "./fitting.js";

const USUAL_PIXELS_A_SQUARE = [140, 100, 70, 72, 50, 128, 256];
const USUAL_SQUARES = 24;
const NO_MAP = { grid_ft: 5, width_ft: null, picture: null, walls: [] };

/**
 * @param {Blob} file
 * @param {ImageBitmap} image
 */
export function layPicture(file, image) {
  const board = app.fight?.view.map ?? NO_MAP;
  const { grid_ft, walls } = board;
  const squares = likelySquares(board, image);
  const offered = +squares.toFixed(2);
  const typed = { across: offered };
  const size = () => {
    const width_ft = (typed.across === offered ? squares : typed.across) * grid_ft;
    return { width_ft, height_ft: (width_ft * image.height) / image.width };
  };
  const destination = new Destination(file);
  const advice = walls.length
    ? "The red walls should lie on the picture's own."
    : "Count the squares along its top edge.";
  return formDialog(
    { title: "Fit the picture to the grid", units: app.fight?.view.units },
    (form) => [
      h("p", {}, `${advice} You can fit it again later, under Map.`),
      form.inputs([acrossField(offered)], typed),
      fitting(image, { at: [0, 0], ...size(), grid_ft, walls }),
      destination.inputs(form),
    ],
    {
      [board.picture ? "Replace the picture" : "Use this picture"]: () =>
        destination.upload("/pictures", size()),
    },
  );
}

/**
 * A map that is there decides. Otherwise the picture's size may give its grid away.
 * @param {Pick<MapView, "grid_ft" | "width_ft" | "walls">} board
 * @param {ImageBitmap} image
 */
function likelySquares({ grid_ft, width_ft, walls }, { width, height }) {
  if (width_ft) return width_ft / grid_ft;
  const pixels = USUAL_PIXELS_A_SQUARE.find((size) => width % size === 0 && height % size === 0);
  const ends = walls.flatMap(({ from, to }) => [from, to]);
  const covering = ends.reduce((most, [x, y]) => Math.max(most, x, (y * width) / height), 0);
  return Math.max(pixels ? width / pixels : USUAL_SQUARES, Math.ceil(covering / grid_ft));
}
