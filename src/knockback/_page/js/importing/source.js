// The text that a character came from, with what was not read marked.

/** @import { Child } from "../ui/dom.js" */
/** @import { Question } from "./questions.js" */

import { h } from "../ui/dom.js";

/** @typedef {{text: string, unread: string[]}} Line */

/**
 * Each question follows its line, and one that has none comes first.
 * @param {Line[]} lines
 * @param {Question[]} questions
 * @param {Question[]} open
 */
export function sourceOf(lines, questions, open) {
  const askedAt = (/** @type {number | null} */ at) =>
    questions.filter(({ line }) => line === at).map((each) => each.draw(open));
  return (
    lines.length + questions.length > 0 &&
    h(
      "section",
      { class: "source", "aria-label": "The source" },
      lines.some(({ unread }) => unread.length) &&
        h("small", {}, "What is ", h("mark", {}, "marked"), " is used by no rule."),
      askedAt(null),
      lines.map((line, at) => [h("p", {}, marked(line)), askedAt(at)]),
    )
  );
}

/** @param {Line} line */
function marked({ text, unread }) {
  const spans = unread.map((part) => [text.indexOf(part), part.length]).sort(([a], [b]) => a - b);
  /** @type {Child[]} */
  const parts = [];
  let end = 0;
  for (const [start, length] of spans) {
    if (start + length <= end) continue;
    const from = Math.max(start, end);
    parts.push(text.slice(end, from), h("mark", {}, text.slice(from, start + length)));
    end = start + length;
  }
  return [...parts, text.slice(end)];
}
