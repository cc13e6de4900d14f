// A sheet as the end of an address: #attacker.strength=7&wall.at_ft=20&game=mm3

/** @import { Catalogue, Data, GameEntry } from "../types.js" */
/** @import { Field } from "../ui/fields.js" */
/** @import { Sheet } from "./sheets.js" */

import { obstacleFields } from "../hit/behind.js";
import { beyondFields } from "../hit/beyond.js";
import { Refusal } from "../server/refusal.js";
import { ownField } from "../ui/fields.js";
import { opening } from "./sheets.js";

const LENGTH_LIMIT = 8000;
const OWN_FIELDS = [
  ownField("option", "", "integer"),
  ownField("units", "", "choice", { choices: ["ft", "m"] }),
];

/**
 * The game comes last, so that a link which a chat has cut short is refused, and not misread.
 * @param {string} game
 * @param {Sheet} sheet
 */
export function linkOf(game, { parts, wall, beyond, option, units }) {
  const pairs = Object.entries({ ...parts, wall, beyond }).flatMap(([part, values]) =>
    Object.entries(values).map(([name, value]) => [`${part}.${name}`, value]),
  );
  if (option !== null) pairs.push(["option", option]);
  if (units !== "ft") pairs.push(["units", units]);
  const texts = pairs.map(([key, value]) => [
    key,
    typeof value === "string" && parsed(value) === value ? value : JSON.stringify(value),
  ]);
  return `#${new URLSearchParams([...texts, ["game", game]])}`;
}

/**
 * Throws a refusal unless all of it is understood.
 * @param {string} link
 * @param {Catalogue} catalogue
 * @returns {{game: string, sheet: Sheet}}
 */
export function readLink(link, catalogue) {
  const given = new URLSearchParams(link.slice(1));
  const game = Object.values(catalogue.games).find(({ name }) => name === given.get("game"));
  if (link.length > LENGTH_LIMIT) throw unread(`is longer than ${LENGTH_LIMIT} characters`);
  if (!game) throw unread("was cut short, or names no game that Knockback has");
  given.delete("game");
  const sheet = { ...opening(game), wall: {} };
  for (const part of Object.keys(sheet.parts)) sheet.parts[part] = {};
  /** @type {Record<string, Data>} */
  const places = { ...sheet.parts, wall: sheet.wall, beyond: sheet.beyond, "": sheet };
  const fields = fieldsOf(game, catalogue);
  for (const [key, text] of given) {
    const [field, value] = [fields.get(key), parsed(text)];
    if (!field || !fits(field, value) || (key === "option" && value < 0))
      throw unread(`has something that is not understood: ${`${key}=${text}`.slice(0, 60)}`);
    places[key.slice(0, -field.name.length - 1)][field.name] = value;
  }
  return { game: game.name, sheet };
}

/** @param {string} why */
function unread(why) {
  return new Refusal({ message: `This link ${why}. Ask for it again.` });
}

/**
 * By their keys in a link. No name is among them, so a link puts no words into a ruling.
 * @param {GameEntry} game
 * @param {Catalogue} catalogue
 * @returns {Map<string, Field>}
 */
function fieldsOf({ character, attack, choices, options }, catalogue) {
  const [wall, beyond] = [obstacleFields(catalogue), beyondFields({})];
  const parts = { attacker: character, target: character, attack, choices, options, wall, beyond };
  const fields = new Map(OWN_FIELDS.map((field) => [field.name, field]));
  for (const [part, all] of Object.entries(parts))
    for (const field of all) if (field.name !== "name") fields.set(`${part}.${field.name}`, field);
  return fields;
}

/**
 * Whether the form can show it. Whether it is allowed is for the rules to say.
 * @param {Field} field
 * @param {any} value
 * @returns {boolean}
 */
function fits({ kind, choices, parts, default: usual, nullable }, value) {
  /** @type {(list: unknown, test: (item: any) => boolean) => boolean} */
  const every = (list, test) => Array.isArray(list) && list.every(test);
  const isChoice = (/** @type {any} */ item) => choices.includes(item);
  if (value === null) return nullable || (usual === null && kind !== "choice");
  if (kind === "flag") return typeof value === "boolean";
  if (kind === "integer") return Number.isInteger(value);
  if (kind === "number") return Number.isFinite(value);
  if (kind === "choice") return isChoice(value);
  if (kind === "choices") return every(value, isChoice);
  if (kind === "choice_lists") return every(value, (list) => every(list, isChoice));
  if (kind !== "spelled") return typeof value !== "object";
  if (Array.isArray(usual)) return every(value, (item) => item !== null);
  if (typeof value !== "object") return false;
  return (parts ?? []).every(
    (part) => (value[part.name] ?? null) === null || fits(part, value[part.name]),
  );
}

/**
 * JSON, or else the text itself.
 * @param {string} text
 */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
