// What is typed in the quick ruling: one sheet a game, kept in the browser through a reload.

/** @import { Units } from "../map/lengths.js" */
/** @import { Catalogue, Data, GameEntry } from "../types.js" */

import { USUAL_WALL } from "../hit/behind.js";
import { groundOf } from "../hit/beyond.js";

const STORED_AS = "knockback quick ruling";

/** @typedef {{parts: Record<string, Data>, wall: Data, beyond: Data, option: number | null, units: Units}} Sheet */
/** @typedef {{game: string, sheets: Record<string, Sheet>}} Sheets */

/**
 * A sheet opens on the game's example, so that the page has something to show.
 * @param {GameEntry} game
 * @returns {Sheet}
 */
export function opening({ quick }) {
  const empty = { attacker: {}, attack: {}, target: {}, choices: {}, options: {} };
  return {
    parts: { ...empty, ...structuredClone(quick.opening) },
    wall: { ...USUAL_WALL },
    beyond: {},
    option: null,
    units: "ft",
  };
}

/**
 * @param {Catalogue} catalogue
 * @returns {Sheets}
 */
export function loadSheets({ games }) {
  const stored = JSON.parse(localStorage.getItem(STORED_AS) ?? "{}");
  const sheets = Object.values(games).map((game) => [
    game.name,
    { ...opening(game), ...stored.sheets?.[game.name] },
  ]);
  const game = stored.game in games ? stored.game : Object.keys(games)[0];
  return { game, sheets: Object.fromEntries(sheets) };
}

/** @param {Sheets} sheets */
export function saveSheets(sheets) {
  localStorage.setItem(STORED_AS, JSON.stringify(sheets));
}

/**
 * @param {GameEntry} game
 * @param {Sheet} sheet
 * @returns {Data}
 */
export function requestOf(game, { parts, wall, beyond, units }) {
  const obstacles = typeof wall.at_ft === "number" ? [wall] : [];
  return { game: game.name, ...parts, obstacles, ground: groundOf(beyond), units };
}
