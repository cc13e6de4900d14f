// How a request, a stream, a file and a download reach the API. No other module knows, so
// another way there has only these four functions to supply. A `path` is a route, such as "/fights".

/** @import { Data } from "../types.js" */

import { saveFile } from "../ui/files.js";
import { Refusal, Silence } from "./refusal.js";
import { credentials } from "./token.js";

/** @typedef {"GET" | "POST" | "DELETE"} Method */

/**
 * @typedef {object} Listener
 * @property {(kind: string, data: any) => void} onEvent
 * @property {(why: string | null) => void} onEnd with the API's words, if it shut the caller out
 */

const PIECE_BYTES = 900_000; // nginx takes 1 MB at a time, unless it is told otherwise
const SHORT_ROUND_SECONDS = 3;
const LONG_ROUND_SECONDS = 25;
const FLOWING_MS = 700; // a ping that was held back comes with the end of its round
/** @type {Record<number, string>} */
const FRONTS_ADVICE = {
  200: "Reload this page to see what it wants.",
  413: "It limits uploads: let it take 1 MB at a time.",
  429: "It wants fewer requests. Wait a moment.",
};

/**
 * One try. It rejects if no reply came.
 * @param {Method} method
 * @param {string} path
 * @param {{body?: Data | Blob, query?: Data, signal?: AbortSignal}} parts
 * @returns {Promise<{status: number, answer: any, isLost?: boolean}>} the answer is parsed if it
 *   is JSON. Lost: a front could not get the API's reply
 */
export async function request(method, path, { body, query, signal } = {}) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const response = await inPieces(sent, (piece, more) =>
    fetch(address(path, query), {
      method,
      signal,
      body: piece,
      headers: { ...credentials(), ...more },
    }),
  );
  const error = await errorIn(response);
  const { ok, status } = response;
  if (error) return { status: ok ? 502 : status, answer: { error }, isLost: status > 500 };
  return { status: 200, answer: await (isJson(response) ? response.json() : response.text()) };
}

/**
 * One feed, which is not opened again when it ends. It comes in rounds that each end at the first
 * change, so that a front which holds a response back until its end delays nothing.
 * @param {string} path
 * @param {Listener} listener
 * @returns {() => void} closes it, after which the listener hears nothing
 */
export function stream(path, { onEvent, onEnd }) {
  const closing = new AbortController();
  const { signal } = closing;

  async function rounds() {
    // Rounds are short until pings are seen to come through, or a wait would look like a drop.
    let wait = SHORT_ROUND_SECONDS;
    let after = null;
    do {
      const response = await get(path, { wait, after }, { signal, cache: "no-store" });
      if (!response) return null;
      const error = await errorIn(response);
      if (error) return response.status < 500 ? error.message : null;
      let pingedAt = Infinity;
      after = null;
      for await (const [kind, data] of eventsIn(response)) {
        if (signal.aborted) return null;
        if (kind === "next") after = data;
        else onEvent(kind, data);
        if (kind === "ping") pingedAt = Math.min(pingedAt, Date.now());
      }
      if (Date.now() - pingedAt > FLOWING_MS) wait = LONG_ROUND_SECONDS;
    } while (after);
    return null;
  }

  rounds().then((why) => signal.aborted || onEnd(why));
  return () => closing.abort();
}

/**
 * Save what a route gives as a file.
 * @param {string} path
 * @param {string} name of the file
 * @param {Data} [query]
 * @returns {Promise<void>}
 */
export async function download(path, name, query) {
  saveFile(await file(path, query), name);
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
 * Null if no reply came.
 * @param {string} path
 * @param {Data} [query]
 * @param {RequestInit} [terms]
 */
function get(path, query, terms) {
  return fetch(address(path, query), { headers: credentials(), ...terms }).catch(() => null);
}

/**
 * A link or an image could not send the GM's token, except in an address that a front would log.
 * @param {string} path
 * @param {Data} [query]
 * @returns {Promise<Blob>}
 */
export async function file(path, query) {
  const response = await get(path, query);
  const error = response && (await errorIn(response));
  const data = !error && (await response?.blob().catch(() => null));
  if (data) return data;
  if (error && Number(response?.status) <= 500) throw new Refusal(error);
  throw new Silence(error ?? { message: "The file did not arrive. Check the network." });
}

/**
 * Resolves to the response to the last piece, or to the first that is refused.
 * @param {Blob | string | undefined} body
 * @param {(piece: Blob | string | undefined, headers?: Data) => Promise<Response>} send
 */
async function inPieces(body, send) {
  const whole = new Blob([body ?? ""]);
  if (whole.size <= PIECE_BYTES) return send(body);
  const id = Math.random().toString(36).slice(2);
  for (let start = 0; ; start += PIECE_BYTES) {
    const piece = whole.slice(start, start + PIECE_BYTES);
    const response = await send(piece, { "knockback-piece": `${id} ${start}/${whole.size}` });
    if (response.status !== 202) return response;
  }
}

/** @param {Response} response */
function isJson(response) {
  return response.headers.get("content-type")?.startsWith("application/json");
}

/**
 * The API's error, or else words for a front's own page, which is never shown.
 * @param {Response} response
 * @returns {Promise<{message: string} | null>}
 */
async function errorIn(response) {
  const { ok, status, headers } = response;
  if (ok && !headers.get("content-type")?.startsWith("text/html")) return null;
  const answer = isJson(response) && (await response.json().catch(() => null));
  if (answer?.status === "error" && answer.error?.message) return answer.error;
  const advice = FRONTS_ADVICE[status] ?? "Check that it and knockback serve are both running.";
  return {
    message: `The tunnel or proxy in front of the table sent a page of its own (${status}). ${advice}`,
  };
}

/**
 * Each event's kind and data, until the response ends or breaks off.
 * @param {Response} response
 * @returns {AsyncGenerator<[string, any]>}
 */
async function* eventsIn({ body }) {
  const [reader, decoder] = [body?.getReader(), new TextDecoder()];
  let rest = "";
  for (;;) {
    const piece = await reader?.read().catch(() => null);
    if (!piece?.value) return;
    const blocks = (rest + decoder.decode(piece.value, { stream: true })).split("\n\n");
    rest = blocks.pop() ?? "";
    if (!blocks.length) yield ["part", null]; // a large map is still arriving
    for (const block of blocks) {
      const [kind, data] = block.split("\n").map((line) => line.slice(line.indexOf(": ") + 2));
      yield [kind, JSON.parse(data)];
    }
  }
}
