// Talking to the server, which holds every rule.

/** @import { Data } from "../types.js" */
/** @import { Method } from "./transport.js" */

import { request } from "./transport.js";

const PATIENCE_MS = 10_000;
const LONG_PATIENCE_MS = 180_000;
const RETRY_PAUSES_MS = [300, 1000, 2000, 4000];

/** The server's error object, or its silence. */
export class Refusal extends Error {
  /** @param {{message: string, field?: string | null, problem?: string, can_force?: boolean}} error */
  constructor({ message, field, problem, can_force }) {
    super(message);
    this.field = field;
    this.problem = problem;
    this.canForce = Boolean(can_force);
  }

  /** @param {string} path the end of a field's path, such as "obstacles[0].at_ft" */
  blames(path) {
    return `.${this.field}`.replace(/\[\d+\]$/, "").endsWith(`.${path}`);
  }

  /**
   * The message with no path in it.
   * @param {string | null} label of the field that it blames, if that is on the screen
   */
  worded(label = null) {
    const { problem, field, message } = this;
    if (!problem) return message;
    if (!/^\p{Ll}/u.test(problem)) return problem;
    const name = field?.match(/(\w+)(\[\d+\])*$/)?.[1].replaceAll("_", " ");
    return `${label ?? (name ? `The ${name}` : "That")} ${problem}`;
  }
}

/**
 * What was caught, if it is a refusal. Anything else is a fault, and is thrown on.
 * @param {unknown} error
 */
export function refusalOf(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/** @param {string} name */
export function fightPath(name) {
  return `/fights/${encodeURIComponent(name)}`;
}

/**
 * A lost connection is retried until the time is up. That is safe, because every action carries a
 * request id.
 * @param {Method} method
 * @param {string} path
 * @param {{body?: Data | Blob, query?: Data, isSlow?: boolean}} parts
 * @returns {Promise<any>}
 */
export async function call(method, path, { body, query, isSlow } = {}) {
  const isFile = body instanceof Blob;
  const signal = AbortSignal.timeout(isFile || isSlow ? LONG_PATIENCE_MS : PATIENCE_MS);
  for (const pause of RETRY_PAUSES_MS) {
    const reply = await request(method, path, { body, query, signal }).catch(() => null);
    if (reply?.status === 200) return reply.answer;
    if (reply) throw new Refusal(reply.answer.error ?? { message: reply.answer });
    if (signal.aborted) break;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  throw new Refusal({
    message: "The server does not answer. Check the network, and that knockback serve is running.",
  });
}

/** For seeds and request ids. */
export function randomInteger() {
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  return (high >>> 12) * 2 ** 32 + low;
}
