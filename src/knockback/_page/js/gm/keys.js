// The table's keyboard shortcuts.

/** @import { Table } from "./screen.js" */

import { nextTurn } from "../cast/turns.js";
import { redo, undo } from "../log/undo.js";
import { redraw } from "../ui/redraw.js";

const TYPING = "textarea, select, input:not([type=radio], [type=checkbox])";

/**
 * @param {Table} table
 * @returns {() => void} stops watching
 */
export function watchKeys(table) {
  const { fight } = table;
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.repeat || event.altKey || isTyping(event) || document.querySelector("dialog[open]"))
      return;
    /** @type {Record<string, () => unknown>} */
    const keys =
      event.ctrlKey || event.metaKey
        ? { z: () => (event.shiftKey ? redo : undo)(fight) }
        : { n: () => nextTurn(fight), escape: () => table.use(), ...table.tool.keys };
    const run = keys[event.key.toLowerCase()];
    if (!run) return;
    event.preventDefault();
    run();
    redraw();
  };
  document.addEventListener("keydown", onKey);
  return () => document.removeEventListener("keydown", onKey);
}

/**
 * A die's box takes the focus by itself, so while it is empty, undo and Next turn still work.
 * @param {KeyboardEvent} event
 */
function isTyping({ target, key }) {
  if (!(target instanceof Element && target.closest(TYPING))) return false;
  return !(target.matches(".question input:placeholder-shown") && /^[nz]$/i.test(key));
}
