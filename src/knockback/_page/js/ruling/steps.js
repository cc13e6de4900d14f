// A ruling's steps, each with its rule.

/** @import { Catalogue, GameEntry, Step } from "../types.js" */

import { h } from "../ui/dom.js";

/**
 * @param {Step[]} steps
 * @param {Pick<GameEntry, "rules">} rulebook
 * @param {Catalogue} catalogue
 */
export function stepList(steps, rulebook, catalogue) {
  const items = steps.map(({ rule, text, mark }) => {
    const ours = (mark === "R" || mark === "X") && h("em", {}, catalogue.marks[mark]);
    const about = rulebook.rules[rule];
    const id = h("abbr", { title: about && `${about.title}. ${about.text}` }, rule);
    return h("li", {}, id, h("span", {}, text, " ", ours));
  });
  return h("ol", { class: "steps" }, items);
}
