// The token that a link brings. It leaves the address bar before the first request is sent.
// The GM's is kept in this origin's storage, since a cookie would go to every port of the host.

const IN_HASH = /^#token=([\w-]+)/;

/** @type {string | null | undefined} what a player's link brought; undefined until it is read */
let linked;

/** @returns {Record<string, string>} */
export function credentials() {
  if (linked === undefined) arrive();
  const token = linked ?? localStorage.getItem(storedAs());
  return token ? { authorization: `Bearer ${token}` } : {};
}

/** @param {string} token */
export function keepGmToken(token) {
  localStorage.setItem(storedAs(), token);
}

/** Two tables may share a host, under two paths. */
function storedAs() {
  return `knockback-gm ${new URL(".", location.href).pathname}`;
}

function arrive() {
  linked = null;
  // A link that is pasted over this very page would not load it again.
  addEventListener("hashchange", (event) => {
    if (!IN_HASH.test(location.hash)) return;
    event.stopImmediatePropagation();
    location.reload();
  });
  const url = new URL(location.href);
  const token = url.hash.match(IN_HASH)?.[1] ?? url.searchParams.get("token")?.match(/[\w-]+/)?.[0];
  if (!token) return;
  url.searchParams.delete("token");
  url.hash = url.hash.replace(IN_HASH, "");
  history.replaceState(null, "", url);
  if (/\/(index\.html)?$/.test(url.pathname)) keepGmToken(token);
  else linked = token;
  // The reply's cookie lets the page in after a reload.
  fetch("api/v1/link", { method: "POST", headers: credentials(), keepalive: true }).catch(() => {});
}
