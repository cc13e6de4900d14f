// Keeps the site for use with no network. It is built into the site's root, after a line that sets
// `self.release` to the name of a release's folder.
//
// Each release has a cache, which counts only once it is whole. Pages come from the oldest, so a
// new release waits, however the browser is closed and opened, until releases.js drops the old.

const worker = /** @type {any} */ (self);
const site = new URL("./", location.href);
const PREFIX = `knockback ${site.pathname} `;
const OWN = PREFIX + worker.release;
const LIST = new URL(`${worker.release}/release.json`, site);
const LAST_KEPT = "index.html";

/**
 * @typedef {object} Release
 * @property {Record<string, string>} files each one's digest, by its address
 * @property {Record<string, string>} later the same, for wheels that are fetched when wanted
 * @property {Record<string, string>} pages each one's text, which some hosts would alter
 */

worker.addEventListener("install", (/** @type {any} */ event) =>
  event.waitUntil(keep().then(() => worker.skipWaiting())),
);
worker.addEventListener("activate", (/** @type {any} */ event) =>
  event.waitUntil(worker.clients.claim().then(tidy)),
);
// Each window asks as it starts, in case the browser has since dropped the cache.
worker.addEventListener("message", (/** @type {any} */ event) =>
  event.waitUntil(keep().then(tell, () => {})),
);
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});

/** @param {Request} request */
async function respond(request) {
  if (request.mode !== "navigate") return (await caches.match(request)) ?? fetch(request);
  const [cacheName] = await wholeReleases();
  // Some hosts drop ".html" from an address.
  const name = new URL(request.url).pathname.slice(site.pathname.length) || "index";
  const page = new URL(`./${name.replace(/\.html$/, "")}.html`, site);
  return (cacheName && (await caches.match(page, { cacheName }))) || fetch(request);
}

/** Their caches' names, the oldest first. */
async function wholeReleases() {
  const whole = [];
  for (const cacheName of await caches.keys())
    if (cacheName.startsWith(PREFIX) && (await caches.match(LAST_KEPT, { cacheName })))
      whole.push(cacheName);
  return whole;
}

/** Fetch all of this release. A file that is missing, or is another release's, fails it. */
async function keep() {
  if ((await wholeReleases()).includes(OWN)) return;
  const list = await fetch(LIST);
  /** @type {Release} */
  const { files, later, pages } = await list.clone().json();
  const [cache, libraries] = [await caches.open(OWN), await caches.open(`${PREFIX}libraries`)];
  const used = (await libraries.keys()).map(({ url }) => projectOf(url));
  await Promise.all([
    cache.put(LIST, list),
    ...Object.entries(files).map((file) => fetchInto(cache, ...file)),
    ...Object.entries(later)
      .filter(([address]) => used.includes(projectOf(address)))
      .map((file) => fetchInto(libraries, ...file)),
  ]);
  const headers = { "content-type": "text/html; charset=utf-8" };
  for (const name of [...Object.keys(pages).filter((each) => each !== LAST_KEPT), LAST_KEPT])
    await cache.put(name, new Response(pages[name], { headers }));
}

/**
 * What is at an address never changes, so an earlier release's copy will do.
 * @param {Cache} cache
 * @param {string} address
 * @param {string} integrity
 */
async function fetchInto(cache, address, integrity) {
  await cache.put(address, (await caches.match(address)) ?? (await fetch(address, { integrity })));
}

/** @param {string} wheel its address */
function projectOf(wheel) {
  return wheel.slice(wheel.lastIndexOf("/") + 1).split("-")[0];
}

/** Only the release in use and this one are wanted, and only their libraries. */
async function tidy() {
  const wanted = [(await wholeReleases())[0], OWN];
  const wheels = new Set();
  for (const name of await caches.keys()) {
    if (!name.startsWith(`${PREFIX}release-`)) continue;
    if (!wanted.includes(name)) await caches.delete(name);
    const list = await caches.match(`${name.slice(PREFIX.length)}/release.json`);
    for (const address of Object.keys((await list?.json())?.later ?? {}))
      wheels.add(new URL(address, site).href);
  }
  const libraries = await caches.open(`${PREFIX}libraries`);
  for (const { url } of await libraries.keys()) if (!wheels.has(url)) await libraries.delete(url);
  tell();
}

function tell() {
  const windows = new BroadcastChannel(`${PREFIX}releases`);
  windows.postMessage("kept");
  windows.close();
}
