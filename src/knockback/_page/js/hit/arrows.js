// The hit before it is rolled: its line, where it ends and what it strikes.

/** @import { Setup } from "./setup.js" */
/** @import { Arrow, ForeseenThrow, Point, Sheet } from "../types.js" */
/** @import { Box } from "../map/labels.js" */
/** @import { Stage } from "../map/stage.js" */

import { blastShape } from "../map/blast.js";
import { claim } from "../map/labels.js";
import { degreesOf, distance, placedAt, segment, star } from "../map/shapes.js";
import { layOut } from "../map/tokens.js";
import { classes, svg } from "../ui/dom.js";
import { thingIn } from "./things.js";

const VERTICAL_WORDS = { up: "▲ up", down: "▼ down" };
const LINE_EMS = 1.1;

/** @typedef {{em: number, taken: Box[]}} Lettering the size of words, and where some are already */

/**
 * @param {Stage} stage
 * @param {number[]} [spared]
 * @returns {Lettering}
 */
function letteringOn({ view, carried, camera: { scale } }, spared) {
  const taken = [...layOut(view, carried, scale, spared).labels.values()].map(({ box }) => box);
  return { em: Math.min(Math.max(11 / scale, 1.7), 22 / scale), taken };
}

/**
 * @param {Stage} stage
 * @param {Setup} setup
 */
export function arrows(stage, { draft, fight, option, preview }) {
  if (!preview.answer || !option) return null;
  const { aim_cost, blast, attacker_at: from } = preview.answer;
  const aimCost = draft.direction === "away" && !blast && !draft.alongWith.length ? aim_cost : null;
  const lettering = letteringOn(stage, draft.spared);
  const flights = option.prospects.map(({ target, paths }) => {
    const { at: stands, size_ft = 5, sort } = thingIn(fight.view, target) ?? {};
    if (blast && sort !== "combatant" && !paths.some((path) => path.travelled_ft)) return null;
    const at = paths[0].start ?? stands; // an edited hit starts from where the target stood
    const distinct = new Map([...paths].reverse().map((path) => [path.travelled_ft, path]));
    return [
      !blast && from && at && segment(from, at, { class: "swing" }),
      draft.editing && at && ghost(at, size_ft),
      [...distinct.values()].map((path, index) =>
        arrow(inSight(path, stage), size_ft, index, aimCost, lettering),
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
  const figure = (/** @type {number | null} */ id) => thingIn(stage.view, id);
  const from = figure(attacker)?.at;
  const lettering = letteringOn(stage);
  const flights = paths.map(({ target, start, end, distance: reach }) => {
    if (!start || !end) return null;
    const line = { start, end, distance: reach, travelled_ft: distance(start, end) };
    const path = { ...line, label: "", why: null, alarming: false, crashes: [], side: null };
    return [
      !blast && from && segment(from, start, { class: "swing" }),
      arrow(inSight(path, stage), figure(target)?.size_ft ?? 5, 0, null, lettering),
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
 * @param {Lettering} lettering
 */
function arrow(path, sizeFt, rank, aimCost, lettering) {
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
    landing(path, end, sizeFt),
    landingWords(path, end, sizeFt, rank, lettering),
    !rank && strikes,
  );
}

/**
 * Where it ends, and any fall from there.
 * @param {ForeseenThrow} path
 * @param {Point} end
 * @param {number} sizeFt
 */
function landing({ side }, end, sizeFt) {
  const { direction = "away", fall = null } = side ?? {};
  return svg(
    "g",
    { transform: placedAt(end) },
    direction !== "away" &&
      svg("polygon", { class: "shaft", points: star(12, sizeFt * 1.1, sizeFt * 0.75) }),
    svg("circle", { class: classes("landing", fall && "drop"), r: sizeFt / 2 }),
    fall && svg("path", { class: "plunge", d: "M-.6-1.5h1.2V0h1L0 1.7-1.6 0h1z" }),
  );
}

/**
 * They keep off the arrow and off other words, and are left out if there is no room. The panel
 * has them too.
 * @param {ForeseenThrow} path
 * @param {Point} end
 * @param {number} sizeFt
 * @param {number} rank
 * @param {Lettering} lettering
 */
function landingWords(
  { start, crashes, travelled_ft, distance: reach, side },
  end,
  sizeFt,
  rank,
  { em, taken },
) {
  const { direction = "away", fall = null } = side ?? {};
  const isVertical = direction !== "away";
  const flies = isVertical
    ? `${VERTICAL_WORDS[direction]} ${travelled_ft ? reach : ""}`
    : travelled_ft > 0 && reach;
  const falls = fall && !rank && `falls ${fall.distance}`;
  const lines = [flies, falls].flatMap((line) => line || []);
  if (!lines.length) return null;
  const [x, y] = end;
  const struck = crashes.at(-1)?.at;
  const lineFt = em * LINE_EMS;
  const beside = (/** @type {number} */ sign, /** @type {number} */ further) => {
    const isCrowded = struck && distance(struck, end) < sizeFt && (struck[1] - y) * sign > 1;
    const gap = sizeFt * (isVertical || isCrowded ? 1.1 : 0.6);
    return /** @type {Point} */ ([x, y + sign * (gap + (lines.length / 2 + further) * lineFt)]);
  };
  const away = start && start[1] - y > sizeFt ? -1 : 1;
  const middles = [0, 1.05].flatMap((further) => [beside(away, further), beside(-away, further)]);
  const box = claim(taken, middles, lines, lineFt);
  if (!box) return null;
  const spans = lines.map((line, index) =>
    svg(
      "tspan",
      { class: line === falls && "falls", x, y: box.y - box.height / 2 + (index + 0.8) * lineFt },
      line,
    ),
  );
  return svg("text", { class: "label" }, spans);
}
