// Talking to the server, which holds every rule.

/** @import { Data } from "../types.js" */
/** @import { Method } from "./transport.js" */

import { Refusal, Silence } from "./refusal.js";
import { request } from "./transport.js";

const PATIENCE_MS = 10_000;
const LONG_PATIENCE_MS = 180_000;
const CHANGE_PATIENCE_MS = 15_000;
const RETRY_PAUSES_MS = [300, 1000];
const LONGEST_PAUSE_MS = 2000;
const NO_ANSWER =
  "The server does not answer. Check the network, and that knockback serve is running.";
const MAY_BE_DONE = "That may have been done: look before you repeat it.";

/** @param {string} name */
export function fightPath(name) {
  return `/fights/${encodeURIComponent(name)}`;
}

/**
 * A request is sent again until the time is up, so one that changes something carries a
 * `requestId()`, or else uses up what it names.
 * @param {Method} method
 * @param {string} path
 * @param {{body?: Data | Blob, query?: Data, isSlow?: boolean, usesUp?: boolean}} parts
 * @returns {Promise<any>}
 */
export async function call(
  method,
  path,
  { body, query, isSlow, usesUp = method === "DELETE" } = {},
) {
  const patience = body instanceof Blob || isSlow ? LONG_PATIENCE_MS : PATIENCE_MS;
  const isChange = usesUp || "request_id" in { ...body, ...query };
  const deadline = Date.now() + (isChange ? CHANGE_PATIENCE_MS : PATIENCE_MS);
  let why = NO_ANSWER;
  for (let lost = 0; Date.now() < deadline; lost++) {
    const giveUp = new AbortController();
    const timer = setTimeout(() => giveUp.abort(), patience);
    const reply = await request(method, path, { body, query, signal: giveUp.signal }).catch(
      () => null,
    );
    clearTimeout(timer);
    if (reply?.status === 200) return reply.answer;
    if (reply?.status === 404 && usesUp && lost) return { status: "done" }; // by an earlier try
    if (reply?.isLost) why = reply.answer.error.message;
    else if (reply) throw new Refusal(reply.answer.error ?? { message: reply.answer });
    await new Promise((resolve) => setTimeout(resolve, RETRY_PAUSES_MS[lost] ?? LONGEST_PAUSE_MS));
  }
  throw new Silence({ message: isChange ? `${why} ${MAY_BE_DONE}` : why });
}

/** What makes a request safe to send twice. */
export function requestId() {
  return { request_id: `page-${randomInteger()}` };
}

/** For seeds and request ids. */
export function randomInteger() {
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  return (high >>> 12) * 2 ** 32 + low;
}
