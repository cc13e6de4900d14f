// The Map dialog: the grid, the map's edge and the picture's fit.

/** @import { Data, MapView, Picture, Point } from "../types.js" */
/** @import { LiveFight } from "../server/live-fight.js" */

import { fileButton } from "../importing/receive.js";
import { pictureAddress } from "../map/backdrop.js";
import { formDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { changesBetween, isEmpty, ownField } from "../ui/fields.js";
import { redraw } from "../ui/redraw.js";
import { BEYOND, changesBeyond, typedBeyond } from "./beyond.js";
import { acrossField, fitting } from "./fitting.js";

const FIT_FIELDS = [
  ownField("right_ft", "Shift right (ft)", "number", { default: 0 }),
  ownField("down_ft", "Shift down (ft)", "number", { default: 0 }),
];
const TOGETHER = ownField("together", "Scale walls and figures", "flag");

/** @param {LiveFight} fight */
export function editMap(fight) {
  const { map, name, units } = fight.view;
  const { picture, grid_ft, snap, width_ft, height_ft, wall_height_ft } = map;
  const opened = { grid_ft, snap, width_ft, height_ft, wall_height_ft };
  const beyond = typedBeyond(map);
  const board = { ...opened };
  const fields = fight.catalogue.board.map((field) =>
    field.kind === "number" && !field.label.endsWith(")")
      ? { ...field, label: `${field.label} (ft)` }
      : field,
  );
  const refit = picture && new Refit(map, picture, board);
  const bare = { together: true };
  const rescaled = () =>
    bare.together && board.grid_ft !== grid_ft ? { scale: board.grid_ft / grid_ft } : {};
  const save = async (/** @type {Data} */ { scale, ...more }) => {
    const changes = {
      ...more,
      ...changesBetween(opened, board),
      ...changesBeyond(map, board, beyond),
    };
    if (scale || !isEmpty(changes)) await fight.play({ do: "map", changes, scale });
  };
  const gone = () =>
    JSON.stringify(fight.view.map.picture) !== JSON.stringify(picture) &&
    "The picture has changed. Open Map again to fit it.";
  formDialog(
    { title: "The map", kind: "importing", units, gone },
    (form) => [
      form.inputs(fields, board),
      !refit && board.grid_ft !== grid_ft && form.inputs([TOGETHER], bare),
      h("h3", {}, "Beyond the edge"),
      form.inputs(BEYOND, beyond),
      h("h3", {}, "Picture"),
      refit && [
        form.inputs([acrossField(refit.squares), ...FIT_FIELDS, TOGETHER], refit.typed),
        refit.preview(pictureAddress(name, refit.picture)),
      ],
      h(
        "p",
        { class: "row" },
        fileButton("Choose a picture…", "image/*"),
        "Or drop one on the page: PNG, JPEG, WebP or GIF, up to 50 MB.",
      ),
    ],
    {
      Save: () => save(refit?.changes() ?? rescaled()),
      ...(picture && { "Remove the picture": () => save({ picture: null }) }),
    },
  );
}

/** A picture that is on the map, as it is being fitted again. */
class Refit {
  #image = new Image();

  /**
   * @param {MapView} board
   * @param {Picture} picture
   * @param {{grid_ft: number}} grid as it is being typed
   */
  constructor(board, picture, grid) {
    this.grid = grid;
    this.board = board;
    this.picture = picture;
    this.squares = +(picture.width_ft / board.grid_ft).toFixed(2);
    this.typed = { across: this.squares, right_ft: 0, down_ft: 0, together: true };
    this.#image.onload = redraw;
  }

  get #factor() {
    const { across } = this.typed;
    if (across === this.squares) return this.grid.grid_ft / this.board.grid_ft;
    return (across * this.grid.grid_ft) / this.picture.width_ft;
  }

  /** @returns {Picture} */
  get #fitted() {
    const factor = this.#factor;
    const { id, at, width_ft, height_ft } = this.picture;
    const { right_ft, down_ft } = this.typed;
    return {
      id,
      at: [at[0] * factor + right_ft, at[1] * factor + down_ft],
      width_ft: width_ft * factor,
      height_ft: height_ft * factor,
    };
  }

  /** @param {string | null} address of the picture */
  preview(address) {
    if (address && !this.#image.src) this.#image.src = address;
    const factor = this.typed.together ? this.#factor : 1;
    /** @type {(point: Point) => Point} */
    const scaled = ([x, y]) => [x * factor, y * factor];
    const walls = this.board.walls.map(({ from, to }) => ({ from: scaled(from), to: scaled(to) }));
    const image = this.#image.naturalWidth ? this.#image : null;
    return fitting(image, { ...this.#fitted, grid_ft: this.grid.grid_ft, walls });
  }

  /** The action's `scale`, and its changes to the picture. */
  changes() {
    const { right_ft, down_ft, together } = this.typed;
    const factor = this.#factor;
    const isOwnMove = right_ft !== 0 || down_ft !== 0 || (factor !== 1 && !together);
    const { width_ft, height_ft } = this.board;
    // The edge goes with the picture, even if nothing else does.
    const edge = {
      width_ft: width_ft && width_ft * factor,
      height_ft: height_ft && height_ft * factor,
    };
    return {
      ...(factor !== 1 && (together ? { scale: factor } : edge)),
      ...(isOwnMove && { picture: this.#fitted }),
    };
  }
}
