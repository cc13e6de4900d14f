// Starting, exporting, restoring and deleting fights.

/** @import { Catalogue, Data } from "../types.js" */
/** @import { App } from "../gm/app.js" */
/** @import { Props } from "../ui/dom.js" */

import { call, fightPath } from "../server/api.js";
import { formDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { downloadButton } from "../ui/download.js";
import { ownField } from "../ui/fields.js";

/** @param {string | null} name */
export function linkTo(name) {
  return `#${encodeURIComponent(name ?? "")}`;
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Props} props
 */
export function exportButton(label, name, props) {
  return downloadButton(label, `${fightPath(name)}/export`, `${name}.knockback`, props);
}

/**
 * @param {Catalogue} catalogue
 * @param {string} label of the name
 */
export function newFightFields({ games }, label) {
  const labels = Object.fromEntries(Object.values(games).map(({ name, title }) => [name, title]));
  return [
    ownField("name", label, "text", { default: "", required: true }),
    ownField("game", "Game", "choice", { choices: Object.keys(games), labels }),
  ];
}

/**
 * @param {App} app
 * @param {Blob} file
 */
export function restoreFight({ open }, file) {
  /** @type {Data} */
  const query = {};
  const name = ownField("name", "Name, if not its own", "text");
  return formDialog({ title: "Bring in a saved fight" }, (form) => form.inputs([name], query), {
    "Bring it in": async () => open((await call("POST", "/restore", { body: file, query })).name),
  });
}

/**
 * @param {App} app
 * @param {string} name
 */
export function deleteFight({ open }, name) {
  formDialog(
    { title: "Delete this fight?" },
    () => h("p", {}, `${name} will be gone for good, with its map and its log.`),
    { Delete: () => call("DELETE", fightPath(name)).then(() => open(null)) },
  );
}
