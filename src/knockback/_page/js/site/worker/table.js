// The worker that answers one window's requests and streams, one at a time.

import { ownName } from "../place.js";
import { FOLDER } from "./folder.js";
import { Python } from "./python.js";
import { stampOf } from "./shelf.js";
import { Store } from "./store.js";
import { troubleOf } from "./troubles.js";

/** @typedef {{number: number, method: string, url: string, body?: Blob | string}} Request */
/** @typedef {{status: number, type: string, content: Blob | string}} Reply */

const JSON_TYPE = "application/json";

const otherWindows = new BroadcastChannel(ownName("changes"));
/** @type {Python} */
let python;
/** @type {Store} */
let store;
/** @type {any} knockback._worker.host.Host */
let host;
/** @type {string | null} the stamp of the files that the streams were last told of */
let streamed = null;
/** @type {Set<number>} */
const streams = new Set();

/** @type {Record<string, (message: any) => unknown>} */
const HANDLERS = {
  /** @param {Request} request */
  async request(request) {
    const reply = await answer(request).catch(refusal);
    if (reply) return postMessage({ kind: "reply", number: request.number, ...reply });
    streams.add(request.number);
    streamed = null;
  },
  close({ number }) {
    streams.delete(number);
    host.close(number);
  },
  changed() {
    streamed = null;
  },
  played({ played, problem }) {
    if (problem) return host.simulating.give_up(problem);
    const bytes = python.bytes(played);
    host.simulating.count(bytes);
    bytes.destroy();
  },
};

let queue = start();
queue.catch((error) => postMessage({ kind: "failed", problem: troubleOf(error) }));
addEventListener("message", ({ data }) => enqueue(data));
otherWindows.addEventListener("message", () => enqueue({ kind: "changed" }));

async function start() {
  python = await Python.start((share) => postMessage({ kind: "progress", share }));
  python.pyodide._api.on_fatal = () => postMessage({ kind: "failed" });
  const { Host } = await python.withLibraries(() =>
    python.pyodide.pyimport("knockback._worker.host"),
  );
  host = Host(FOLDER, self.name === "gm");
  store = new Store(python.pyodide.FS);
  postMessage({ kind: "ready" });
}

/** @param {{kind: string}} message */
function enqueue(message) {
  const handle = async () => {
    await HANDLERS[message.kind](message);
    await updateStreams();
    const batch = host.simulating.next_batch();
    if (batch) postMessage({ kind: "batch", batch: batch.toJs() });
    batch?.destroy();
  };
  queue = queue.then(() => handle().catch(console.error));
  queue.catch(() => {}); // a start that failed has been reported
}

/**
 * Nothing is answered before it is stored. A stream has no answer.
 * @param {Request} request
 * @returns {Promise<Reply | null>}
 */
async function answer({ number, method, url, body = "" }) {
  const bytes = python.bytes(
    body instanceof Blob
      ? new Uint8Array(await body.arrayBuffer())
      : new TextEncoder().encode(body),
  );
  try {
    const { result, isStored, unstored } = await run(() =>
      read(host.request(number, method, url, bytes)),
    );
    // Reading may write, as when it upgrades a file. Full storage must not bar the way out.
    if (method === "GET") return result;
    // A fight that is deleted is also taken off the table, for which there may be no room.
    if (unstored && !(method === "DELETE" && (await store.deleteOnly()))) throw unstored;
    if (unstored) otherWindows.postMessage(null);
    if (isStored) postMessage({ kind: "stored" });
    return result;
  } finally {
    bytes.destroy();
  }
}

/**
 * @template Result
 * @param {() => Result} work
 */
async function run(work) {
  const done = await python.withLibraries(() => store.run(work));
  if (done.isStored) otherWindows.postMessage(null);
  return done;
}

/**
 * @param {any} answer what `Host.request` returned
 * @returns {Reply | null}
 */
function read(answer) {
  if (!answer) return null;
  const [status, type, chunks] = [0, 1, 2].map((index) => answer.get(index));
  try {
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const parts = Array.from(chunks, (/** @type {any} */ chunk) => {
      const bytes = chunk.toJs();
      chunk.destroy();
      return bytes;
    });
    const content =
      type === JSON_TYPE ? new TextDecoder().decode(parts[0]) : new Blob(parts, { type });
    return { status, type, content };
  } finally {
    chunks.destroy();
    answer.destroy();
  }
}

/**
 * @param {unknown} error
 * @returns {Reply}
 */
function refusal(error) {
  const content = JSON.stringify({ status: "error", error: { message: troubleOf(error) } });
  return { status: 503, type: JSON_TYPE, content };
}

async function updateStreams() {
  if (!streams.size || streamed === stampOf(store.files)) return;
  await run(() => host.refresh());
  streamed = stampOf(store.files);
  const events = host.events();
  for (const [number, event, data] of events.toJs())
    postMessage({ kind: "event", number, event, data });
  events.destroy();
}
