// Following an event stream through sleeps and restarts.

import { address } from "./api.js";
import { patched } from "./patch.js";

const SILENCE_MS = 5000; // the server pings every two seconds
const LONGEST_SILENCE_MS = 60_000;
const RETRY_MS = 1000;
const REFUSED_RETRY_MS = 5000;
const RECONNECTING = "Reconnecting. Nothing is lost.";

/**
 * @template Screen
 * @param {string} path
 * @param {(screen: Screen) => void} onScreen
 * @param {(trouble: string | null, isShutOut?: boolean) => void} onTrouble shut out: waiting will
 *   not help, as when the link has ended
 * @returns {() => void} stops following
 */
export function follow(path, onScreen, onTrouble) {
  /** @type {EventSource | undefined} */
  let source;
  /** @type {Screen} */
  let screen;
  let timer = 0;
  let patience = SILENCE_MS;

  const disconnect = () => {
    source?.close();
    source = undefined;
    clearTimeout(timer);
  };
  /** @type {(ms: number, run: () => void) => void} */
  const after = (ms, run) => {
    clearTimeout(timer);
    timer = setTimeout(run, ms);
  };
  const onSilence = () => {
    // A large map may still be arriving, so each try is given longer.
    patience = Math.min(2 * patience, LONGEST_SILENCE_MS);
    onTrouble(RECONNECTING);
    connect();
  };
  const take = (/** @type {Screen} */ next) => {
    screen = next;
    patience = SILENCE_MS;
    onTrouble(null);
    onScreen(screen);
  };
  /** @type {Record<string, (data: any) => void>} */
  const handlers = {
    ping: () => {},
    view: take,
    whole: take,
    patch: (steps) => take(patched(screen, steps)),
    gone: ({ error }) => onTrouble(error.message, true),
  };

  function connect() {
    disconnect();
    // A browser allows few connections to one server, so a hidden tab gives its own up.
    if (document.hidden) return;
    const opened = new EventSource(address(path));
    source = opened;
    after(patience, onSilence);
    for (const [kind, handle] of Object.entries(handlers)) {
      opened.addEventListener(kind, (event) => {
        handle(JSON.parse(event.data));
        if (source === opened) after(patience, onSilence);
      });
    }
    opened.addEventListener("error", async () => {
      const wasRefused = opened.readyState === EventSource.CLOSED;
      opened.close();
      const why = wasRefused ? await whyShutOut(path) : null;
      if (source !== opened) return;
      onTrouble(why ?? RECONNECTING, Boolean(why));
      after(wasRefused ? REFUSED_RETRY_MS : RETRY_MS, connect);
    });
  }

  document.addEventListener("visibilitychange", connect);
  connect();
  return () => {
    document.removeEventListener("visibilitychange", connect);
    disconnect();
  };
}

/**
 * An EventSource does not say why it was refused.
 * @param {string} path
 * @returns {Promise<string | null>}
 */
async function whyShutOut(path) {
  try {
    const response = await fetch(address(path), { signal: AbortSignal.timeout(SILENCE_MS) });
    if (response.status === 403) return (await response.json()).error.message;
    await response.body?.cancel();
  } catch {
    // It was the network after all.
  }
  return null;
}
