// Ground at other heights, as both screens draw it. Whatever is lower has the shadow and the
// hatching on its side of an edge.

/** @import { Camera } from "../map/camera.js" */
/** @import { Area, MapView, Point, Terrain } from "../types.js" */
/** @import { Units } from "../map/lengths.js" */

import { spokenHeight, spokenLength } from "../map/lengths.js";
import { classes, svg } from "../ui/dom.js";
import { boundsOf, closedPath, rectangle, topmostOf, widestSpan } from "./outline.js";

const LONGEST_SHADOW_FT = 4;
const LABEL_PIXELS = { below: 16, clearOfCaption: 70, letter: 7, line: 13 };
/** Where along its area a label is tried, until it is on no other. */
const LABEL_SHARES = [0.5, 0.65, 0.35, 0.8, 0.2, 0.9, 0.1];
const FAR_FT = 100_000;

/** @param {MapView} board */
export function isFlat({ areas, outside, wall_height_ft }) {
  return !areas.length && !outside && !wall_height_ft;
}

/** @param {MapView} board */
export function relief(board) {
  const topmost = topmostOf(board.areas);
  const waves = { id: "waves", patternUnits: "userSpaceOnUse", width: 10, height: 10 };
  return [
    svg("pattern", waves, svg("path", { d: "M.5 2q1 1 2 0q1 1 2 0M5.5 7q1 1 2 0q1 1 2 0" })),
    beyond(board),
    board.areas.map((area, index) =>
      areaShape(area, topmost(middleOf(area.points), index)?.height_ft ?? 0),
    ),
  ];
}

/** @param {MapView} board */
function edgeOf({ outside, width_ft, height_ft }) {
  return outside && width_ft && height_ft ? rectangle([0, 0], [width_ft, height_ft]) : null;
}

/** @param {MapView} board */
function beyond(board) {
  const [edge, { outside }] = [edgeOf(board), board];
  return (
    edge &&
    outside &&
    svg(
      "g",
      { class: classes("area outside", lookOf(outside)) },
      surface(around(edge, FAR_FT), outside),
      cliff("edge", edge, -outside.height_ft),
    )
  );
}

/**
 * @param {Point[]} points
 * @returns {Point}
 */
function middleOf(points) {
  const [[left, top], [right, bottom]] = boundsOf(points);
  const y = (top + bottom) / 2;
  const [from, to] = widestSpan(points, y, left, right) ?? [left, right];
  return [(from + to) / 2, y];
}

/**
 * @param {Area} area
 * @param {number} baseFt the height of what it was drawn over
 */
function areaShape(area, baseFt) {
  const { id, points, height_ft, ceiling_ft } = area;
  return svg(
    "g",
    {
      key: id,
      class: classes("area", lookOf(area, baseFt), ceiling_ft !== null && "roofed"),
      "data-area": id,
    },
    surface(closedPath(points), area),
    cliff(id, points, height_ft - baseFt),
  );
}

/** @param {Terrain} terrain */
function lookOf({ kind, height_ft }, baseFt = 0) {
  if (kind === "water") return kind;
  return height_ft !== baseFt && (height_ft > baseFt ? "raised" : "sunken");
}

/**
 * @param {string} d
 * @param {Terrain} terrain
 */
function surface(d, { kind }) {
  return [
    svg("path", { class: "surface", d }),
    kind === "water" && svg("path", { class: "waves", d, fill: "url(#waves)" }),
  ];
}

/**
 * @param {Point[]} points
 * @param {number} marginFt
 */
function around(points, marginFt) {
  return closedPath(rectangle(...boundsOf(points, marginFt))) + closedPath(points);
}

/**
 * @param {number | string} id
 * @param {Point[]} points
 * @param {number} riseFt from outside to inside
 */
function cliff(id, points, riseFt) {
  const [inside, outside] = [closedPath(points), around(points, 3 * LONGEST_SHADOW_FT)];
  const [high, low] = riseFt > 0 ? [inside, outside] : [outside, inside];
  const shadowFt = Math.min(LONGEST_SHADOW_FT, 0.4 * Math.sqrt(Math.abs(riseFt)));
  return [
    riseFt !== 0 && [
      svg("clipPath", { id: `below-${id}` }, svg("path", { d: low })),
      svg(
        "g",
        { class: "cliff", "clip-path": `url(#below-${id})` },
        svg("path", { class: "shadow", d: high, transform: `translate(${shadowFt} ${shadowFt})` }),
        svg("path", { class: "hatching", d: inside }),
      ),
    ],
    svg("path", { class: "rim", d: inside }),
  ];
}

/**
 * Each is near the top of whatever part of its area is on the screen. One that is short of room
 * gives the height alone.
 * @param {MapView} board
 * @param {Camera} camera
 * @param {Units} units
 */
export function reliefLabels(board, camera, units) {
  const topmost = topmostOf(board.areas);
  const labels = board.areas.map((area) => {
    const isOn = (/** @type {Point} */ point) => topmost(point) === area;
    const height = linesOf({ ...area, name: null, ceiling_ft: null }, units);
    for (const lines of [linesOf(area, units), height]) {
      const at = lines.length > 0 && placeFor(lines, area.points, camera, isOn);
      if (at) return label(at, lines);
    }
    return null;
  });
  const [edge, { outside }] = [edgeOf(board), board];
  if (!edge || !outside) return labels;
  const [width, height] = edge[2];
  const below = (1.5 * LABEL_PIXELS.below) / camera.scale;
  return [labels, label([width / 2, height + below], linesOf(outside, units))];
}

/**
 * @param {string[]} lines
 * @param {Point[]} points
 * @param {Camera} camera
 * @param {(point: Point) => boolean} isOn whether the area shows there
 * @returns {Point | undefined}
 */
function placeFor(lines, points, { box, scale }, isOn) {
  const [[, top], [, bottom]] = boundsOf(points);
  const clear = box.y + LABEL_PIXELS.clearOfCaption / scale;
  const from = Math.max(top, clear < bottom ? clear : box.y);
  const y = Math.min(from + LABEL_PIXELS.below / scale, (from + bottom) / 2);
  const [left, right] = widestSpan(points, y, box.x, box.x + box.width) ?? [0, 0];
  const half = (Math.max(...lines.map(({ length }) => length)) * LABEL_PIXELS.letter) / scale / 2;
  if (right - left < 2 * half) return undefined;
  const depth = Math.min(bottom - y, (lines.length * LABEL_PIXELS.line) / scale) * 0.8;
  const x = LABEL_SHARES.map((share) => left + share * (right - left)).find(
    (x) =>
      x - half >= left &&
      x + half <= right &&
      rectangle([x - half, y], [x + half, y + depth]).every(isOn),
  );
  return x === undefined ? undefined : [x, y];
}

/**
 * @param {Terrain & {ceiling_ft?: number | null}} terrain
 * @param {Units} units
 */
function linesOf({ name, height_ft, ceiling_ft = null }, units) {
  return [
    name ?? "",
    height_ft ? spokenHeight(height_ft, units) : "",
    ceiling_ft === null ? "" : `ceiling ${spokenLength(ceiling_ft, units)}`,
  ].filter(Boolean);
}

/**
 * @param {Point} at
 * @param {string[]} lines
 */
function label([x, y], lines) {
  const spans = lines.map((line, index) =>
    svg("tspan", { x, dy: index ? "1.15em" : "0.35em" }, line),
  );
  return svg("text", { class: "label place", y }, spans);
}
