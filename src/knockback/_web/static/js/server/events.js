// Following a fight's event stream through sleeps and restarts.

/** @import { View } from "../types.js" */

import { address } from "./api.js";

const SILENCE_MS = 25_000; // the server pings more often than this
const RETRY_MS = 1000;

/**
 * @param {string} path
 * @param {(view: View) => void} onView
 * @param {(trouble: string | null) => void} onTrouble
 * @returns {() => void} stops following
 */
export function follow(path, onView, onTrouble) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;

  const disconnect = () => {
    source?.close();
    clearTimeout(timer);
  };
  const reconnectIn = (/** @type {number} */ ms) => {
    clearTimeout(timer);
    timer = setTimeout(connect, ms);
  };

  function connect() {
    disconnect();
    // A browser allows few connections to one server, so a hidden tab gives its own up.
    if (document.hidden) return;
    source = new EventSource(address(path));
    reconnectIn(SILENCE_MS);
    source.addEventListener("ping", () => reconnectIn(SILENCE_MS));
    source.addEventListener("view", (event) => {
      reconnectIn(SILENCE_MS);
      onTrouble(null);
      onView(JSON.parse(event.data));
    });
    source.addEventListener("gone", (event) => {
      onTrouble(JSON.parse(event.data).error.message);
    });
    source.addEventListener("error", () => {
      disconnect();
      onTrouble("Reconnecting. Nothing is lost.");
      reconnectIn(RETRY_MS);
    });
  }

  document.addEventListener("visibilitychange", connect);
  connect();
  return () => {
    document.removeEventListener("visibilitychange", connect);
    disconnect();
  };
}
