// Chances, as bars.

/** @import { Chance } from "../types.js" */

import { h } from "../ui/dom.js";

/** @param {Chance} chance */
export function gauge({ share, percent, p }) {
  const bar = h("i", { class: share > 0 && "some", "--share": share });
  return h("span", { class: "gauge", title: `Exactly ${p}` }, bar, h("b", {}, percent));
}

/** @param {Chance[]} chances */
export function chanceList(chances) {
  const rows = chances.map((chance) => [h("dt", {}, chance.label), h("dd", {}, gauge(chance))]);
  return h("dl", { class: "chances" }, rows);
}
