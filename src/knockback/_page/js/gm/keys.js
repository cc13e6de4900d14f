// The table's keyboard shortcuts.

/** @import { Table } from "./screen.js" */

import { NEXT_TURN } from "../cast/panel.js";
import { redraw } from "../ui/redraw.js";

const TYPING = "textarea, select, input:not([type=radio], [type=checkbox])";

/**
 * @param {Table} table
 * @returns {() => void} stops watching
 */
export function watchKeys(table) {
  const { fight } = table;
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const isTyping = event.target instanceof Element && event.target.closest(TYPING);
    if (event.repeat || event.altKey || isTyping || document.querySelector("dialog[open]")) return;
    /** @type {Record<string, () => unknown>} */
    const keys =
      event.ctrlKey || event.metaKey
        ? { z: () => fight.act({ do: event.shiftKey ? "redo" : "undo" }) }
        : { n: () => fight.act(NEXT_TURN), escape: () => table.use(), ...table.tool.keys };
    const run = keys[event.key.toLowerCase()];
    if (!run) return;
    event.preventDefault();
    run();
    redraw();
  };
  document.addEventListener("keydown", onKey);
  return () => document.removeEventListener("keydown", onKey);
}
