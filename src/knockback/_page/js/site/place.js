// Where the site lies. One origin may hold several, and each keeps to its own storage.

/** This release's own folder, whose name is a digest of all that is in it. */
export const RELEASE = new URL("../../../", import.meta.url);
export const SITE = new URL("../", RELEASE);

/** @param {string} what a database, a channel, a lock or a note */
export function ownName(what) {
  return `knockback ${SITE.pathname} ${what}`;
}
