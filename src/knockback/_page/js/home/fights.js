// Starting, exporting, restoring and deleting fights.

/** @import { Data } from "../types.js" */
/** @import { Props } from "../ui/dom.js" */

import { app } from "../gm/app.js";
import { call, fightPath, requestId } from "../server/api.js";
import { formDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { downloadButton } from "../ui/download.js";
import { ownField } from "../ui/fields.js";

export const NAME = ownField("name", "Name", "text", { default: "", required: true });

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

/** @param {string} label of the name */
export function newFightFields(label) {
  const { games } = app.catalogue;
  const labels = Object.fromEntries(Object.values(games).map(({ name, title }) => [name, title]));
  return [
    { ...NAME, label },
    ownField("game", "Game", "choice", { choices: Object.keys(games), labels }),
  ];
}

/** @param {Blob} file */
export function restoreFight(file) {
  /** @type {Data} */
  const query = {};
  const name = ownField("name", "Name, if not its own", "text");
  return formDialog({ title: "Bring in a saved fight" }, (form) => form.inputs([name], query), {
    "Bring it in": async () =>
      app.open((await call("POST", "/restore", { body: file, query })).name),
  });
}

/** @param {string} name */
export function deleteFight(name) {
  formDialog(
    { title: "Delete this fight?" },
    () => h("p", {}, `${name} will be gone for good, with its map and its log.`),
    { Delete: () => call("DELETE", fightPath(name)).then(() => app.open(null)) },
  );
}

/** @param {Data} body what the new fight is to be made from */
export async function startFight(body) {
  await app.open((await call("POST", "/fights", { body: { ...body, ...requestId() } })).name);
}
