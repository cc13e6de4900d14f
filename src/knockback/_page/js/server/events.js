// Following an event stream through sleeps and restarts.

import { patched } from "./patch.js";
import { stream } from "./transport.js";

const SILENCE_MS = 5000; // the server pings every two seconds
const RETRY_MS = 1000;
const REFUSED_RETRY_MS = 5000;
const RECONNECTING = "Reconnecting. Nothing is lost.";

/**
 * @template Screen
 * @param {string} path
 * @param {(screen: Screen) => void} onScreen
 * @param {(trouble: string | null, isShutOut?: boolean) => void} onTrouble shut out: waiting will
 *   not help, as when the link has ended
 * @param {() => boolean} staysHidden whether to go on while the tab is out of sight
 * @returns {() => void} stops following
 */
export function follow(path, onScreen, onTrouble, staysHidden = () => false) {
  /** @type {Screen} */
  let screen;
  let close = () => {};
  let timer = 0;

  // A browser allows few connections to one server, so a hidden tab gives its own up.
  const isResting = () => document.hidden && !staysHidden();
  const disconnect = () => {
    close();
    clearTimeout(timer);
  };
  /** @type {(ms: number, run: () => void) => void} */
  const after = (ms, run) => {
    clearTimeout(timer);
    timer = setTimeout(run, ms);
  };
  const onSilence = () => {
    onTrouble(RECONNECTING);
    connect();
  };
  /** @type {(kind: string, data: any) => void} */
  const onEvent = (kind, data) => {
    if (isResting()) return disconnect();
    after(SILENCE_MS, onSilence);
    if (kind === "gone") onTrouble(data.error.message, true);
    if (kind !== "whole" && kind !== "patch") return;
    screen = kind === "whole" ? data : patched(screen, data);
    onTrouble(null);
    onScreen(screen);
  };
  const onEnd = (/** @type {string | null} */ why) => {
    onTrouble(why ?? RECONNECTING, Boolean(why));
    after(why ? REFUSED_RETRY_MS : RETRY_MS, connect);
  };

  function connect() {
    disconnect();
    if (isResting()) return;
    close = stream(path, { onEvent, onEnd });
    after(SILENCE_MS, onSilence);
  }

  // The network's return is not waited out.
  const stopping = new AbortController();
  document.addEventListener("visibilitychange", connect, { signal: stopping.signal });
  addEventListener("online", connect, { signal: stopping.signal });
  connect();
  return () => {
    stopping.abort();
    disconnect();
  };
}
