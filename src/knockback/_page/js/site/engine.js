// This window's workers: the one that answers it, and the one that simulates.

/** @import { Reply } from "./worker/table.js" */

const STOPPED =
  "Knockback has stopped. All that it reported is saved. Check the network, and reload the page.";
const CUT_SHORT = "The simulation was cut short. Start it again.";
const SIMULATOR_KEPT_MS = 120_000;

/** It tells of `change` to its `progress` or `problem`, and when something has been `stored`. */
class Engine extends EventTarget {
  /** @type {number | null} the share of Python that has come; null once it runs */
  progress = 0;
  /** @type {string | null} why it will never answer */
  problem = null;
  /** @type {Map<number, {onReply: (reply: Reply) => void, onEvent: (kind: string, data: string) => void}>} */
  #asked = new Map();
  #count = 0;
  #table;
  /** @type {Worker | null} */
  #simulator = null;
  #simulatorEnd = 0;

  /** @param {"gm" | "players"} caller */
  constructor(caller) {
    super();
    this.#table = worker("table", caller);
    this.#table.addEventListener("error", () => this.#fail(STOPPED));
    this.#table.addEventListener("message", ({ data }) => this.#hear(data));
  }

  /**
   * A request has one reply. A stream has events, or else a reply that refuses it.
   * @param {{method: string, url: string, body?: Blob | string}} request
   * @param {(reply: Reply) => void} onReply
   * @param {(kind: string, data: string) => void} onEvent
   * @returns {() => void} closes a stream
   */
  ask(request, onReply, onEvent = () => {}) {
    const number = ++this.#count;
    this.#asked.set(number, { onReply, onEvent });
    this.#table.postMessage({ kind: "request", number, ...request });
    if (this.problem) queueMicrotask(() => this.#refuseAll());
    return () => {
      this.#asked.delete(number);
      this.#table.postMessage({ kind: "close", number });
    };
  }

  /** @param {any} message */
  #hear({ kind, number, ...more }) {
    if (kind === "reply") {
      this.#asked.get(number)?.onReply(more);
      this.#asked.delete(number);
    } else if (kind === "event") this.#asked.get(number)?.onEvent(more.event, more.data);
    else if (kind === "batch") this.#simulate(more.batch);
    else if (kind === "stored") this.dispatchEvent(new Event("stored"));
    else if (kind === "failed") this.#fail(more.problem ?? STOPPED);
    else if (this.progress !== null) {
      this.progress = kind === "ready" ? null : more.share;
      this.dispatchEvent(new Event("change"));
    }
  }

  /** @param {string} problem */
  #fail(problem) {
    this.problem ??= problem;
    this.#table.terminate();
    this.#refuseAll();
    this.dispatchEvent(new Event("change"));
  }

  #refuseAll() {
    const content = JSON.stringify({ status: "error", error: { message: this.problem } });
    const asked = [...this.#asked.values()];
    this.#asked.clear();
    for (const { onReply } of asked) onReply({ status: 503, type: "application/json", content });
  }

  /** @param {Uint8Array} batch */
  #simulate(batch) {
    const end = () => {
      this.#simulator?.terminate();
      this.#simulator = null;
    };
    /** @param {{problem?: string}} outcome */
    const report = (outcome) => {
      if (outcome.problem) end();
      else this.#simulatorEnd = setTimeout(end, SIMULATOR_KEPT_MS);
      this.#table.postMessage({ kind: "played", ...outcome });
    };
    clearTimeout(this.#simulatorEnd);
    if (!this.#simulator) {
      this.#simulator = worker("simulator");
      this.#simulator.addEventListener("message", ({ data }) => report(data));
      this.#simulator.addEventListener("error", () => report({ problem: CUT_SHORT }));
    }
    this.#simulator.postMessage(batch);
  }
}

/** @param {string} file */
function worker(file, name = file) {
  return new Worker(new URL(`worker/${file}.js`, import.meta.url), { type: "module", name });
}

export const engine = new Engine(document.body.dataset.page === "players" ? "players" : "gm");
