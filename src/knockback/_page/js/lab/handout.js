// A table's rules in words: to read in the page, or on one sheet of paper.

/** @import { GameEntry, Handout } from "../types.js" */

import { bullets } from "../ui/controls.js";
import { create, h, render } from "../ui/dom.js";
import { keepDrawn } from "../ui/redraw.js";

/** @param {GameEntry["rules"]} rules */
export function ruleTexts(rules) {
  const texts = Object.entries(rules).map(([id, { title, text }]) =>
    h("section", {}, h("h3", {}, title, " ", h("small", {}, id)), h("p", {}, text)),
  );
  return h("div", { class: "rule-texts" }, texts);
}

/**
 * For a while, printing the page prints a handout instead.
 * @param {() => Handout | undefined} current
 * @param {Promise<unknown>} until
 */
export async function keepPrintable(current, until) {
  const paper = document.body.appendChild(create(h("div", { class: "handout" })));
  const stopDrawing = keepDrawn(() => render(paper, sheet(current())));
  await until;
  stopDrawing();
  paper.remove();
}

/** @param {Handout | undefined} handout */
function sheet(handout) {
  if (!handout) return null;
  const { title, subtitle, differences, rules } = handout;
  return [
    h("header", {}, h("h1", {}, title), h("p", {}, subtitle)),
    differences.length > 0 && h("aside", {}, h("h3", {}, "At this table"), bullets(differences)),
    ruleTexts(rules),
  ];
}
