// The hit before it is rolled: its line, where it ends and what it strikes.

/** @import { Setup } from "./setup.js" */
/** @import { Arrow, ForeseenThrow, Point, Sheet } from "../types.js" */
/** @import { Stage } from "../map/stage.js" */

import { blastShape } from "../map/blast.js";
import { degreesOf, distance, placedAt, segment, star } from "../map/shapes.js";
import { classes, svg } from "../ui/dom.js";

const VERTICAL_WORDS = { up: "▲ up", down: "▼ down" };

/**
 * @param {Stage} stage
 * @param {Setup} setup
 */
export function arrows(stage, { draft, fight, option, preview }) {
  if (!preview.answer || !option) return null;
  const { aim_cost, blast, attacker_at: from } = preview.answer;
  const aimCost = draft.direction === "away" && !blast ? aim_cost : null;
  const flights = option.prospects.map(({ target, paths }) => {
    const { at: stands, size_ft = 5 } = fight.combatant(target) ?? {};
    const at = paths[0].start ?? stands; // an edited hit starts from where the target stood
    const distinct = new Map(paths.toReversed().map((path) => [path.travelled_ft, path]));
    return [
      !blast && from && at && segment(from, at, { class: "swing" }),
      draft.editing && at && ghost(at, size_ft),
      [...distinct.values()].map((path, index) =>
        arrow(inSight(path, stage), size_ft, index, aimCost),
      ),
    ];
  });
  return [
    blast && blastShape(blast, "foreseen-blast"),
    blast && from && segment(from, blast.origin, { class: "swing" }),
    from && charge(fight.combatant(draft.attacker), from),
    flights,
  ];
}

/**
 * The hit that someone else is setting up, as far as the players may know it.
 * @param {Stage} stage
 * @param {Arrow | null} shared
 */
export function sharedArrows(stage, shared) {
  if (!shared) return null;
  const { attacker, blast, paths } = shared;
  const figure = (/** @type {number | null} */ id) =>
    stage.view.combatants.find((each) => each.id === id);
  const from = figure(attacker)?.at;
  const flights = paths.map(({ target, start, end, distance: reach }) => {
    if (!start || !end) return null;
    const line = { start, end, distance: reach, travelled_ft: distance(start, end) };
    const path = { ...line, label: "", why: null, alarming: false, crashes: [], side: null };
    return [
      !blast && from && segment(from, start, { class: "swing" }),
      arrow(inSight(path, stage), figure(target)?.size_ft ?? 5, 0, null),
    ];
  });
  return [
    blast && blastShape(blast, "foreseen-blast"),
    blast && from && segment(from, blast.origin, { class: "swing" }),
    flights,
  ];
}

/**
 * @param {Point} at
 * @param {number} sizeFt
 */
function ghost([cx, cy], sizeFt) {
  return svg("circle", { class: "stood", cx, cy, r: sizeFt / 2 });
}

/**
 * The way to where the attack is made from, if that is not where the attacker stands.
 * @param {Sheet | undefined} attacker
 * @param {Point} to
 */
function charge(attacker, to) {
  if (!attacker?.at || !distance(attacker.at, to)) return null;
  return svg("g", { class: "charge" }, segment(attacker.at, to), ghost(to, attacker.size_ft));
}

/**
 * A throw that leaves the screen is drawn to its edge, and says that it goes on.
 * @param {ForeseenThrow} path
 * @param {Stage} stage
 * @returns {ForeseenThrow}
 */
function inSight(path, { camera }) {
  const { start, end } = path;
  if (!start || !end || camera.sees(end) || !camera.sees(start)) return path;
  const [x, y] = camera.lastSeen(start, end);
  return { ...path, end: [x, y], distance: `${path.distance} …` };
}

/**
 * @param {ForeseenThrow} path
 * @param {number} sizeFt
 * @param {number} rank 0 for the longest throw
 * @param {string | null} aimCost
 */
function arrow(path, sizeFt, rank, aimCost) {
  const { start, end, crashes } = path;
  if (!start || !end) return null;
  const length = distance(start, end);
  const tip = Math.max(length - sizeFt / 2, 0);
  const neck = Math.max(tip - 3.4, 0);
  const shaft = svg("path", {
    class: "shaft",
    d: `M0-.25L${neck}-.8V-2.1L${tip} 0L${neck} 2.1V.8L0 .25z`,
    transform: `${placedAt(start)} rotate(${degreesOf(start, end)})`,
  });
  const strikes = crashes.map(
    ({ at, broke, rank: damage }) =>
      at &&
      svg(
        "g",
        {
          class: classes("strike", broke && "broke"),
          transform: placedAt(at),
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
    landing(path, end, sizeFt, rank),
    !rank && strikes,
  );
}

/**
 * Where it ends, and any fall from there.
 * @param {ForeseenThrow} path
 * @param {Point} end
 * @param {number} sizeFt
 * @param {number} rank
 */
function landing({ start, crashes, travelled_ft, distance: reach, side }, end, sizeFt, rank) {
  const { direction = "away", fall = null } = side ?? {};
  const isVertical = direction !== "away";
  const words = isVertical
    ? `${VERTICAL_WORDS[direction]} ${travelled_ft ? reach : ""}`
    : travelled_ft > 0 && reach;
  const lines = [
    words && svg("tspan", { x: 0 }, words),
    fall &&
      !rank &&
      svg("tspan", { class: "falls", x: 0, dy: words ? "1.1em" : null }, `falls ${fall.distance}`),
  ];
  // The words keep off the arrow, and take turns on either side of it when there are several.
  const isAbove = (start !== null && start[1] - end[1] > sizeFt) !== (rank % 2 === 1);
  const struck = crashes.at(-1)?.at;
  const isCrowded =
    struck && distance(struck, end) < sizeFt && (struck[1] - end[1]) * (isAbove ? -1 : 1) > 1;
  const gap = isVertical || isCrowded ? sizeFt / 2 : 0;
  const place = isAbove
    ? { y: -sizeFt * 0.68 - gap, dy: lines.every(Boolean) ? "-1.1em" : null }
    : { y: sizeFt * 0.6 + gap, dy: "0.9em" };
  return svg(
    "g",
    { transform: placedAt(end) },
    isVertical && svg("polygon", { class: "shaft", points: star(12, sizeFt * 1.1, sizeFt * 0.75) }),
    svg("circle", { class: classes("landing", fall && "drop"), r: sizeFt / 2 }),
    fall && svg("path", { class: "plunge", d: "M-.6-1.5h1.2V0h1L0 1.7-1.6 0h1z" }),
    svg("text", { class: "label", ...place }, lines),
  );
}
