// The frame of the log, on both screens.

/** @import { Child } from "../ui/dom.js" */

import { h } from "../ui/dom.js";

/** @param {Child[]} entries the newest first */
export function storyPanel(entries) {
  const quiet = h("li", { class: "hint" }, "All is quiet. Too quiet.");
  return h(
    "section",
    { class: "panel story", "aria-label": "Log" },
    h("header", {}, h("h2", {}, "The story so far")),
    h("ol", { class: "log scroll" }, entries.length ? entries : quiet),
  );
}
