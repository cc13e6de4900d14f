// How a request, a stream, a picture and a download reach the API. No other module knows, so
// another way there has only these four functions to supply. A `path` is a route, such as "/fights".

/** @import { Data } from "../types.js" */

/** @typedef {"GET" | "POST" | "DELETE"} Method */

/**
 * @typedef {object} Listener
 * @property {(kind: string, data: any) => void} onEvent
 * @property {(why: string | null) => void} onEnd with the API's words, if it shut the caller out
 */

const EVENTS = ["whole", "patch", "gone", "ping"];

/**
 * One try. It rejects if no reply came.
 * @param {Method} method
 * @param {string} path
 * @param {{body?: Data | Blob, query?: Data, signal?: AbortSignal}} parts
 * @returns {Promise<{status: number, answer: any}>} the answer is parsed if it is JSON
 */
export async function request(method, path, { body, query, signal } = {}) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(address(path, query), { method, signal, body: sent });
  const isJson = response.headers.get("content-type") === "application/json";
  return { status: response.status, answer: await (isJson ? response.json() : response.text()) };
}

/**
 * One connection, which is not made again when it ends.
 * @param {string} path
 * @param {Listener} listener
 * @returns {() => void} closes it, after which the listener hears nothing
 */
export function stream(path, { onEvent, onEnd }) {
  const source = new EventSource(address(path));
  const closing = new AbortController();
  for (const kind of EVENTS)
    source.addEventListener(kind, ({ data }) => onEvent(kind, JSON.parse(data)));
  source.addEventListener("error", async () => {
    const wasRefused = source.readyState === EventSource.CLOSED;
    source.close();
    const why = wasRefused ? await whyShutOut(path, closing.signal).catch(() => null) : null;
    if (!closing.signal.aborted) onEnd(why);
  });
  return () => {
    source.close();
    closing.abort();
  };
}

/**
 * An address that an image can load.
 * @param {string} path
 * @returns {Promise<string>}
 */
export async function picture(path) {
  return address(path);
}

/**
 * Save what a route gives as a file.
 * @param {string} path
 * @param {string} name of the file
 * @param {Data} [query]
 * @returns {Promise<void>}
 */
export async function download(path, name, query) {
  const link = { href: address(path, query), download: name };
  Object.assign(document.createElement("a"), link).click();
}

/**
 * Relative, so that the pages work under any path.
 * @param {string} path
 * @param {Data} query
 */
function address(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  return `api/v1${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

/**
 * An EventSource does not say why it was refused.
 * @param {string} path
 * @param {AbortSignal} signal
 * @returns {Promise<string | null>}
 */
async function whyShutOut(path, signal) {
  const response = await fetch(address(path), { signal });
  if (response.status === 403) return (await response.json()).error.message;
  await response.body?.cancel();
  return null;
}
