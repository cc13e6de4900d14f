// How safe the fights are in this browser, and what the GM can do about it.

import { BACKUP, backupButton } from "../home/backups.js";
import { button, smallButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { classes, h } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";
import { engine } from "./engine.js";
import { note, noted } from "./notes.js";
import { isPrivateWindow } from "./private-window.js";
import { releases, takeNewRelease } from "./releases.js";

const PRIVATE =
  "This is a private window, so it keeps nothing: every fight goes when it closes. Back up everything before then.";
const FLEETING =
  "Your fights are only in this browser, which may erase them: Safari does after a week without a visit, and a private window keeps nothing.";
const LASTING =
  "Your fights are only in this browser. It has agreed to keep them until you clear its data.";

let isLasting = false;
let isPrivate = false;
let hasAsked = false;
/** @type {(Event & {prompt: () => unknown}) | null} Chromium's offer to install the page */
let installing = null;

export function watchKeeping() {
  engine.addEventListener("stored", () => {
    note("changed", Date.now());
    // Firefox puts the question to the GM, so it waits until there is something to lose.
    if (!hasAsked) askToLast();
    redraw();
  });
  engine.addEventListener("downloaded", (event) => {
    if (/** @type {CustomEvent} */ (event).detail === BACKUP) note("backed up", Date.now());
    redraw();
  });
  addEventListener("beforeinstallprompt", (event) => {
    installing = /** @type {any} */ (event);
    redraw();
  });
  addEventListener("appinstalled", askToLast);
  Promise.all([navigator.storage?.persisted(), isPrivateWindow()]).then((found) => {
    [isLasting, isPrivate] = found;
    redraw();
  });
}

async function askToLast() {
  hasAsked = true;
  isLasting = await navigator.storage?.persist();
  redraw();
}

function isAtRisk() {
  const backedUp = Number(noted("backed up"));
  return (isPrivate || !isLasting) && (!backedUp || Number(noted("changed")) > backedUp);
}

/**
 * On the home screen.
 * @param {boolean} hasFights
 */
export function keepingPanel(hasFights) {
  const hasAnything = hasFights || noted("changed");
  return [
    releases.isNewOneReady && newRelease(),
    (hasAnything || isPrivate) &&
      h(
        "section",
        { class: classes("panel keeping stack", isAtRisk() && "at-risk"), "aria-label": "Backups" },
        advice(),
      ),
  ];
}

/** In a fight's bar, for as long as the browser may erase what no backup holds. */
export function keepingButton() {
  const open = () => openDialog({ title: "Keeping your fights", kind: "keeping" }, advice);
  const label = isPrivate ? "Private: nothing is kept" : "Not backed up";
  return isAtRisk() && button(label, open, { class: "at-risk" });
}

function advice() {
  const mayInstall = !isPrivate && !isLasting && !matchMedia("(display-mode: standalone)").matches;
  const install = () => {
    installing?.prompt();
    installing = null;
  };
  return [
    h("p", {}, h("b", {}, isPrivate ? PRIVATE : isLasting ? LASTING : FLEETING)),
    mayInstall &&
      h(
        "p",
        {},
        "Back up after each game, or install this page. On an iPad or iPhone: back up, choose Safari's Share button, then Add to Home Screen, and restore the backup there.",
      ),
    h(
      "footer",
      {},
      backupButton({ class: isAtRisk() ? "primary" : null }),
      mayInstall && installing && button("Install this page", install),
      h("span", {}, lastBackup()),
      releases.isKept && !isPrivate && h("small", {}, "This page now works with no network."),
    ),
  ];
}

function lastBackup() {
  const when = Number(noted("backed up"));
  if (!when) return "No backup yet.";
  const date = new Date(when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return `Last backup: ${date}. ${Number(noted("changed")) > when ? "There are changes since." : ""}`;
}

function newRelease() {
  const fight = noted("hit waits");
  const when = fight ? `the hit that waits in ${fight} is over` : "no window has a fight open";
  return h(
    "section",
    { class: "panel row" },
    `A new release is ready. It starts once ${when}.`,
    fight && smallButton("Start it now", takeNewRelease),
  );
}
