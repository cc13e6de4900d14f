// Every fight and the roster as one file, out and in.

/** @import { Restored } from "../types.js" */
/** @import { Props } from "../ui/dom.js" */

import { app } from "../gm/app.js";
import { call } from "../server/api.js";
import { hint } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { downloadButton } from "../ui/download.js";
import { attempt, dismissToast, toast } from "../ui/toast.js";

export const BACKUP = "/backup";

const MARK = "knockback-backup";
const FIRST_NAME_AT = 30; // in any zip

/** @param {Props} props */
export function backupButton(props = {}) {
  const today = new Date().toLocaleDateString("sv"); // Swedes write 2026-12-31
  return downloadButton("Back up everything", BACKUP, `Knockback ${today}.${MARK}`, props);
}

/** @param {Blob} file */
export async function isBackup(file) {
  return (await file.slice(FIRST_NAME_AT, FIRST_NAME_AT + MARK.length).text()) === MARK;
}

/**
 * It replaces nothing, so there is nothing to ask first.
 * @param {Blob} body
 */
export async function restoreEverything(body) {
  toast("Restoring the backup…");
  /** @type {Restored | undefined} */
  const restored = await attempt(() => call("POST", BACKUP, { body }));
  if (!restored) return;
  dismissToast();
  if (!app.fight) await app.open(null);
  const { fights, characters, already_here, problems } = restored;
  const line = (/** @type {string} */ label, /** @type {string[]} */ names) =>
    h("p", {}, h("b", {}, label), names.join(", ") || "none");
  await openDialog({ title: "The backup" }, () => [
    problems.map((problem) => h("p", { class: "problem" }, `Not restored: ${problem}`)),
    line("Fights added: ", fights),
    line("Added to the roster: ", characters),
    hint(`Nothing was replaced. Here already, and the same: ${already_here}.`),
  ]).closed;
}
