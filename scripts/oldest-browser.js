// Holds modules and stylesheets, with all that they import, to MDN's data for one old Chromium.
// What is newer may be used behind `?.` or inside `@supports`. Run it with scripts/oldest-browser.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join, relative } from "node:path";

const CHROMIUM = 94;
const ITS_SYNTAX = 2022;
const PAGE = join(dirname(process.argv[1]), "../src/knockback/_page");

// npx puts its packages on the PATH, and not where `import` looks.
const bin = process.env.PATH.split(delimiter).find((each) => each.includes("_npx"));
const load = createRequire(join(bin, "any.js"));
const [mdn, acorn, postcss] = ["@mdn/browser-compat-data", "acorn", "postcss"].map((name) =>
  load(name),
);

/** Whether MDN knows of a feature, and that Chromium lacks it. */
function isTooNew(feature) {
  const support = feature?.__compat?.support.chrome;
  const works = ({ version_added, prefix, flags, alternative_name }) =>
    Number.parseFloat(String(version_added).replace("≤", "")) <= CHROMIUM &&
    !(prefix || flags || alternative_name);
  return Boolean(support) && ![support].flat().some(works);
}

/** Every feature in a part of MDN's tree, by its own name. */
function byName(tree, found = new Map()) {
  for (const [name, feature] of Object.entries(tree)) {
    if (name === "__compat") continue;
    found.set(name, [...(found.get(name) ?? []), feature]);
    byName(feature, found);
  }
  return found;
}

const GLOBALS = { ...mdn.api.Window, ...mdn.api, ...mdn.javascript.builtins };
const MEMBERS = byName(mdn.javascript.builtins, byName(mdn.api));
const FUNCTIONS = byName(mdn.css.types);
const UNITS = {
  dv: mdn.css.types.length.viewport_percentage_units_dynamic,
  sv: mdn.css.types.length.viewport_percentage_units_small,
  lv: mdn.css.types.length.viewport_percentage_units_large,
  cq: mdn.css.types.length.container_query_length_units,
};

function* nodesIn(node, parent) {
  if (node?.type) yield [node, parent];
  for (const part of Object.values(node ?? {}))
    if (typeof part === "object") yield* nodesIn(part, node.type ? node : parent);
}

/** An object's type is not known here, so a member is too new if it is so on every type. */
function* faultsOfModule(nodes, ownNames) {
  for (const [node, parent] of nodes) {
    if (parent?.optional && [parent.object, parent.callee].includes(node)) continue;
    const { line } = node.loc.start;
    if (node.type === "Identifier" && [parent.object, parent.callee].includes(node)) {
      if (isTooNew(GLOBALS[node.name]) && !ownNames.has(node.name)) yield [line, node.name];
    } else if (node.type === "MemberExpression" && !node.computed) {
      const { name } = node.property;
      const global = /^[A-Z]/.test(node.object.name ?? "") && GLOBALS[node.object.name];
      const features = global ? [global[`${name}_static`] ?? global[name]] : MEMBERS.get(name);
      if ((global || !ownNames.has(name)) && features?.every(isTooNew)) yield [line, name];
    }
  }
}

/** The features that one rule or declaration uses, each with its name. */
function* featuresOf({ type, parent, selector, name, params, prop, value }) {
  const { selectors, properties, "at-rules": atRules } = mdn.css;
  const all = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
  if (type !== "decl" && type !== "comment" && parent.type === "rule")
    yield ["nesting", selectors.nesting];
  if (type === "rule")
    for (const each of all(selector, /:([\w-]+)/g)) yield [each, selectors[each]];
  if (type === "atrule") yield [name, atRules[name]];
  if (name === "media") {
    if (/[<>]/.test(params)) yield [params, atRules.media.range_syntax];
    for (const each of all(params, /\(([\w-]+)/g)) yield [each, atRules.media[each]];
  }
  if (type !== "decl") return;
  yield [prop, properties[prop]];
  for (const word of all(value, /([\w-]+)/g)) yield [word, properties[prop]?.[word]];
  for (const unit of all(value, /\d([dsl]v\w+|cq\w+)/g)) yield [unit, UNITS[unit.slice(0, 2)]];
  for (const call of all(value, /([\w-]+)\(/g))
    if (FUNCTIONS.get(call)?.every(isTooNew)) yield [call, FUNCTIONS.get(call)[0]];
}

function* faultsOfSheet({ nodes = [] }) {
  for (const node of nodes) {
    // A browser that fails the test skips all that is in it, so only its place matters.
    for (const [name, feature] of featuresOf(node))
      if (isTooNew(feature)) yield [node.source.start.line, name];
    if (node.name !== "supports") yield* faultsOfSheet(node);
  }
}

const given = process.argv.slice(2);
const files = new Set(given.length ? given : [`${PAGE}/js/players.js`, `${PAGE}/css/players.css`]);
// The fields of the API's replies, and whatever the modules name for themselves.
const ownNames = new Set(readFileSync(`${PAGE}/js/types.js`, "utf8").match(/\w+(?=\??:)/g));
const faults = new Map();
for (const file of files) {
  const text = readFileSync(file, "utf8");
  for (const [, path] of text.matchAll(/^(?:@import|import[^;"]*|export [^;"=(]* from) "(.+)";/gm))
    files.add(join(dirname(file), path));
  if (file.endsWith(".css")) {
    faults.set(file, faultsOfSheet(postcss.parse(text)));
    continue;
  }
  const options = { ecmaVersion: ITS_SYNTAX, sourceType: "module", locations: true };
  const nodes = [...nodesIn(acorn.parse(text, { ...options, sourceFile: file }))];
  for (const [{ key, id, local, params = [] }] of nodes)
    for (const each of [key, id, local, ...params]) ownNames.add(each?.name);
  faults.set(file, faultsOfModule(nodes, ownNames));
}
for (const [file, found] of faults) {
  for (const [line, name] of found) {
    console.error(`${relative(".", file)}:${line}: Chromium ${CHROMIUM} has no ${name}`);
    process.exitCode = 1;
  }
}
