// The hit before it is rolled: its line, where it ends and what it strikes.

/** @import { LineUp } from "./line-up.js" */
/** @import { Path, Point } from "../types.js" */
/** @import { Stage } from "../map/stage.js" */

import { degreesOf, distance, placedAt, segment, star } from "../map/shapes.js";
import { classes, svg } from "../ui/dom.js";

/**
 * @param {Stage} stage
 * @param {LineUp} lineUp
 */
export function arrows(stage, { draft, fight, option, preview }) {
  const aimCost = preview.answer?.aim_cost ?? null;
  const from = fight.combatant(draft.attacker)?.at;
  return option?.prospects.flatMap(({ target, paths }) => {
    const { at: stands, size_ft = 5 } = fight.combatant(target) ?? {};
    const at = paths[0].start ?? stands; // an edited hit starts from where the target stood
    const distinct = new Map(paths.toReversed().map((path) => [path.travelled_ft, path]));
    const swing = from && at && segment(from, at, { class: "swing" });
    return [
      swing,
      draft.editing &&
        at &&
        svg("circle", { class: "stood", cx: at[0], cy: at[1], r: size_ft / 2 }),
      ...[...distinct.values()].map((path, index) =>
        arrow(inSight(path, stage), size_ft, index, aimCost),
      ),
    ];
  });
}

/**
 * A throw that leaves the screen is drawn to its edge, and says that it goes on.
 * @param {Path} path
 * @param {Stage} stage
 * @returns {Path}
 */
function inSight(path, { camera }) {
  const { start, end } = path;
  if (!start || !end || camera.sees(end) || !camera.sees(start)) return path;
  const [x, y] = camera.lastSeen(start, end);
  return { ...path, end: [x, y], distance: `${path.distance} …` };
}

/**
 * @param {Path} path
 * @param {number} sizeFt
 * @param {number} rank 0 for the longest throw
 * @param {string | null} aimCost
 */
function arrow({ start, end, crashes, distance: reach }, sizeFt, rank, aimCost) {
  if (!start || !end) return null;
  const length = distance(start, end);
  const tip = Math.max(length - sizeFt / 2, 0);
  const neck = Math.max(tip - 3.4, 0);
  const shaft = svg("path", {
    class: "shaft",
    d: `M0-.25L${neck}-.8V-2.1L${tip} 0L${neck} 2.1V.8L0 .25z`,
    transform: `${placedAt(start)} rotate(${degreesOf(start, end)})`,
  });
  const landing = svg(
    "g",
    { transform: placedAt(end) },
    svg("circle", { class: "landing", r: sizeFt / 2 }),
    length > 0 &&
      svg(
        "text",
        { class: "label", y: rank % 2 ? -sizeFt * 0.68 : sizeFt * 0.6, dy: rank % 2 ? 0 : "0.9em" },
        reach,
      ),
  );
  const strikes = crashes.map(({ at, broke, rank: damage }) =>
    svg(
      "g",
      {
        class: classes("strike", broke && "broke"),
        transform: placedAt(/** @type {Point} */ (at)),
      },
      svg("polygon", { points: star(broke ? 8 : 12, 2.5, broke ? 1.4 : 2) }),
      svg("text", {}, damage ?? "!"),
    ),
  );
  const hint = aimCost && svg("title", {}, `Drag to aim: ${aimCost}`);
  return svg(
    "g",
    { class: classes("arrow", aimCost && "aimable") },
    hint,
    !rank && length > 0 && shaft,
    landing,
    !rank && strikes,
  );
}
