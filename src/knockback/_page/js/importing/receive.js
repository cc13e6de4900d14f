// Dropped files and pasted text: have each read, and send it on to be checked.

/** @import { RuleSet } from "../lab/rules-file.js" */
/** @import { Data } from "../types.js" */

import { app } from "../gm/app.js";
import { takeRules } from "../gm/rules.js";
import { isBackup, restoreEverything } from "../home/backups.js";
import { restoreFight } from "../home/fights.js";
import { isRulesFile, readRules } from "../lab/rules-file.js";
import { layPicture } from "../picture/lay.js";
import { UNREADABLE } from "../picture/portray.js";
import { call } from "../server/api.js";
import { Refusal, refusalOf } from "../server/refusal.js";
import { button, chooseFiles, row } from "../ui/controls.js";
import { closeDialogs, formDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { dismissToast, toast } from "../ui/toast.js";
import { reviewCharacters } from "./characters.js";
import { reviewMap } from "./map.js";

/** @typedef {{file: Blob, report?: Data, image?: ImageBitmap, isFight?: boolean, isAll?: boolean, rules?: RuleSet}} Read */

/** Take whatever is dropped or pasted anywhere on the page. */
export function acceptDrops() {
  const take = (/** @type {Event} */ event, /** @type {DataTransfer | null} */ data) => {
    const text = data?.getData("text/plain").trim();
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea");
    const files = data?.files.length
      ? [...data.files]
      : text && !isTyping
        ? [new Blob([text])]
        : [];
    if (!files.length) return;
    event.preventDefault();
    receive(files);
  };
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => take(event, event.dataTransfer));
  document.addEventListener("paste", (event) => take(event, event.clipboardData));
}

/**
 * @param {string} label
 * @param {string} accept
 */
export function fileButton(label, accept = "") {
  return button(label, () => chooseFiles(accept, (files) => receive(files)));
}

export function restoreButton() {
  return fileButton("Restore a fight or backup");
}

export function openImport() {
  let text = "";
  /** @type {(event: Event, area: HTMLTextAreaElement) => unknown} */
  const oninput = (_, area) => (text = area.value);
  formDialog(
    { title: "Import", kind: "importing" },
    () => [
      h(
        "p",
        {},
        "Paste stat blocks or spreadsheet cells here. Or drop files anywhere, up to 256 MB each: characters, spreadsheets (.xlsx, .ods or .csv), maps, pictures, house rules or an exported fight.",
      ),
      h("textarea", {
        rows: 9,
        required: true,
        "aria-label": "Stat blocks or spreadsheet cells",
        oninput,
      }),
      row(
        fileButton("Choose files…"),
        h("small", {}, "Workbooks (.xlsx, .ods) are read as they are."),
      ),
    ],
    { "Read it": async () => void review([await read(new Blob([text]))]) },
  );
}

/**
 * A file that cannot be read does not stop the others.
 * @param {Blob[]} files
 */
async function receive(files) {
  const { fight } = app;
  const found = [];
  const problems = [];
  for (const file of files) {
    const name = file instanceof File ? file.name : null;
    toast(`Reading ${name ?? "what was pasted"}…`);
    try {
      found.push(await read(file));
    } catch (error) {
      problems.push([name, refusalOf(error).worded()].filter(Boolean).join(": "));
    }
  }
  if (problems.length) toast(problems.join("\n"));
  else dismissToast();
  if (found.length && app.fight === fight) await review(found);
}

/**
 * @param {Blob} file
 * @returns {Promise<Read>}
 */
async function read(file) {
  if ((await file.slice(0, 13).text()) === "SQLite format") return { file, isFight: true };
  if (await isBackup(file)) return { file, isAll: true };
  const image = await createImageBitmap(file).catch(() => null);
  if (image) return { file, image };
  if (file.type.startsWith("image/")) throw new Refusal(UNREADABLE);
  if (await isRulesFile(file, app.catalogue))
    return { file, rules: await readRules(app.fight, file) };
  return {
    file,
    report: await call("POST", "/import", { body: file, query: { game: app.fight?.game.name } }),
  };
}

/**
 * One dialog after another: a map before its picture, and both before those who stand on them.
 * @param {Read[]} found
 */
async function review(found) {
  closeDialogs("importing");
  closeDialogs("roster");
  for (const { file, isAll } of found) if (isAll) await restoreEverything(file);
  for (const { file, isFight } of found) if (isFight) await restoreFight(file).closed;
  for (const { file, report } of found) if (report?.map) await reviewMap(file, report).closed;
  for (const { file, image } of found) if (image) await layPicture(file, image).closed;
  await takeRules(found.flatMap(({ rules }) => rules ?? []));
  const casts = found.flatMap(({ report }) => (report && !report.map ? [report] : []));
  if (casts.length) reviewCharacters(casts);
}
