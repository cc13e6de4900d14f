// The frame of whatever a seat is asked to do.

/** @import { Child } from "../ui/dom.js" */

import { heading, scrolling } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { formElement } from "../ui/form.js";

/**
 * It comes into view when it appears.
 * @param {string} kind a class, which also tells it from the one before
 * @param {Child} title
 * @param {Child} content
 * @param {Child} buttons
 */
export function taskPanel(kind, title, content, buttons) {
  return formElement(
    { key: kind, class: `panel task ${kind}`, "aria-label": "Your move", appear: scrollToTop },
    heading(title),
    content && scrolling(content),
    buttons && h("footer", {}, buttons),
  );
}

/** @param {Element} part of the column beside or under the map */
export function scrollToTop(part) {
  part.closest(".side")?.scrollTo(0, 0);
}
