// House rules as a file: telling one from a character's, reading it, and writing it.

/** @import { Units } from "../map/lengths.js" */
/** @import { Field } from "../ui/fields.js" */
/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Catalogue, Data, GameEntry } from "../types.js" */

import { spokenLength } from "../map/lengths.js";
import { call } from "../server/api.js";
import { Refusal } from "../server/refusal.js";
import { button, chooseFiles } from "../ui/controls.js";
import { downloadButton } from "../ui/download.js";
import { isInFeet } from "../ui/fields.js";
import { redraw } from "../ui/redraw.js";
import { attempt } from "../ui/toast.js";

/** @typedef {{name: string, options: Data}} RuleSet it changes only the options that it names */

const LARGEST_BYTES = 100_000;
const LONGEST_NAME = 200;

/**
 * The options as the source has them.
 * @param {GameEntry} game
 * @returns {Data}
 */
export function asWritten({ options }) {
  return Object.fromEntries(options.map((field) => [field.name, field.default]));
}

/**
 * The options that a fight would have under these rules.
 * @param {LiveFight} fight
 * @param {RuleSet} rules
 * @returns {Data}
 */
export function laidOver({ view }, { options }) {
  return { ...view.options, ...options };
}

/**
 * @param {Field} field
 * @param {any} value
 * @param {Units} units
 */
export function optionInWords(field, value, units) {
  if (field.kind === "flag") return value ? "on" : "off";
  return isInFeet(field) ? spokenLength(value, units) : (value ?? "none");
}

/**
 * It sets an option and no trait. A file may also name nothing but its game.
 * @param {Blob} file
 * @param {Catalogue} catalogue
 */
export async function isRulesFile(file, { games }) {
  if (file.size > LARGEST_BYTES) return false;
  const keys = keysOf(await file.text()).map((key) => key.toLowerCase().replace(/[ -]/g, "_"));
  const own = keys.filter((key) => key !== "game" && key !== "name");
  if (!own.length) return keys.includes("game");
  const sets = (/** @type {"options" | "character"} */ part) =>
    Object.values(games).some((game) => game[part].some(({ name }) => own.includes(name)));
  return sets("options") && !sets("character") && !own.includes("characters");
}

/**
 * Those of a JSON object, or a TOML file's keys and tables.
 * @param {string} text
 */
function keysOf(text) {
  try {
    return Object.keys(JSON.parse(text) ?? {});
  } catch {
    const found = text.matchAll(/^[ \t]*(?:\[+(\w+)|["']?(\w[\w -]{0,40}?)["']?[ \t]*=)/gm);
    return [...found].map(([, table, key]) => table ?? key);
  }
}

/**
 * @param {LiveFight | null} fight
 * @param {Blob} file
 * @returns {Promise<RuleSet>}
 */
export async function readRules(fight, file) {
  if (!fight)
    throw new Refusal({ message: "These are house rules. Open a fight, and drop them on it." });
  const stem = file instanceof File && file.name.replace(/\.[^.]*$/, "").slice(0, LONGEST_NAME);
  const request = { body: file, query: { name: stem || null } };
  const { name, options } = await call("POST", `${fight.path}/house-rules/read`, request);
  return { name, options };
}

/**
 * @param {LiveFight} fight
 * @param {(rules: RuleSet) => unknown} take
 */
export function loadButton(fight, take) {
  const load = (/** @type {File[]} */ [file]) =>
    attempt(async () => take(await readRules(fight, file))).finally(redraw);
  return button("Load a file…", () => chooseFiles(".toml,.json", load));
}

/**
 * How the server is asked about rules that the fight does not have yet.
 * @param {RuleSet} rules
 */
export function asQuery({ name, options }) {
  return { name: name || null, options: JSON.stringify(options) };
}

/**
 * @param {LiveFight} fight
 * @param {RuleSet} rules
 */
export function fileButton({ path, view }, rules) {
  const name = `${rules.name || view.name}.toml`;
  return downloadButton("Download as a file", `${path}/house-rules.toml`, name, {}, asQuery(rules));
}
