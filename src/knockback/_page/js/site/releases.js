// Taking a new release: in every window at once, and only while none is in the middle of anything.
// service-worker.js fetches it. Without https a browser has no such worker, and nothing is kept.

import { keepDrawn, redraw } from "../ui/redraw.js";
import { note, noted } from "./notes.js";
import { ownName, RELEASE, SITE } from "./place.js";

const OWN = ownName(RELEASE.pathname.slice(SITE.pathname.length, -1));

export const releases = { isKept: false, isNewOneReady: false };

const windows = new BroadcastChannel(ownName("releases"));
let isReplaced = false;
let isTouched = false;
/** @type {(() => void) | null} lets go of the lock that shows other windows that this is busy */
let rest = null;

/** @param {Promise<unknown>} started Python's download, which this must not slow */
export async function followReleases(started) {
  if (!navigator.serviceWorker) return;
  windows.addEventListener("message", ({ data }) => {
    isReplaced ||= data !== "kept" && data !== OWN;
    review();
  });
  addEventListener("input", () => {
    isTouched = true;
    showIfBusy();
  });
  keepDrawn(showIfBusy);
  review();
  await started;
  try {
    const registration = await navigator.serviceWorker.register(new URL("service-worker.js", SITE));
    registration.active?.postMessage("keep");
    // An installed page may stay open for weeks.
    document.addEventListener("visibilitychange", () => registration.update().catch(() => {}));
  } catch {} // no network, or a private window: `isKept` says how things stand
}

/** For a GM who will not finish the hit that waits. */
export function takeNewRelease() {
  note("hit waits", null);
  return review();
}

function isBusy() {
  const { page } = document.body.dataset;
  const isPlaying = page === "quick" ? isTouched : page === "index" && location.hash.length > 1;
  return isPlaying || Boolean(document.querySelector("dialog"));
}

function showIfBusy() {
  if (isBusy() === Boolean(rest)) return;
  if (rest) {
    rest();
    rest = null;
    return;
  }
  const resting = new Promise((resolve) => {
    rest = () => resolve(null);
  });
  navigator.locks.request(OWN, { mode: "shared" }, () => resting).then(review, () => {});
}

async function review() {
  if (isReplaced) return isBusy() || location.reload();
  /** @type {string[]} */
  const whole = await wholeReleases().catch(() => []);
  const [newest, older] = [whole.at(-1), whole.slice(0, -1)];
  Object.assign(releases, { isKept: whole.includes(OWN), isNewOneReady: older.includes(OWN) });
  redraw();
  if (!older.length) return;
  const { held = [] } = await navigator.locks.query();
  if (held.some(({ name = "" }) => older.includes(name))) return;
  // A forced reload fetches the newest at once, and then there is no going back to wait.
  if (newest !== OWN && (isBusy() || noted("hit waits"))) return;
  for (const name of older) await caches.delete(name);
  windows.postMessage(newest);
  if (newest !== OWN) location.reload();
}

/** As service-worker.js counts them. */
async function wholeReleases() {
  const whole = [];
  for (const cacheName of await caches.keys())
    if (await caches.match(new URL("index.html", SITE), { cacheName }))
      if (cacheName.startsWith(ownName("release-"))) whole.push(cacheName);
  return whole;
}
