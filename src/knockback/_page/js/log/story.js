// The frame of the log, on both screens.

/** @import { Child } from "../ui/dom.js" */

import { heading } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/**
 * @param {Child[]} entries the newest first
 * @param {{beside?: Child, under?: Child}} more what goes with its heading
 */
export function storyPanel(entries, { beside, under } = {}) {
  const quiet = h("li", { class: "hint" }, "All is quiet. Too quiet.");
  return h(
    "section",
    { class: "panel story", "aria-label": "Log" },
    heading("The story so far", beside),
    under,
    h("ol", { class: "log scroll" }, entries.length ? entries : quiet),
  );
}
