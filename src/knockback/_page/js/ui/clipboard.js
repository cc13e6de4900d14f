// Copying text that has yet to arrive.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { toast } from "./toast.js";

/**
 * Call this in the click itself: Safari refuses a write that follows a fetch.
 * @param {Promise<string>} text
 */
export async function copy(text, done = "Copied, ready to paste into Discord or a forum.") {
  try {
    const blob = text.then((words) => new Blob([words], { type: "text/plain" }));
    blob.catch(() => {}); // a failed fetch is thrown below
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    toast(done);
  } catch {
    // A page reached over the network may not use the clipboard.
    const value = await text;
    const appear = (/** @type {HTMLTextAreaElement} */ area) => area.select();
    openDialog({ title: "Copy this" }, () =>
      h("textarea", { readonly: true, rows: 12, "aria-label": "Markdown", value, appear }),
    );
  }
}
