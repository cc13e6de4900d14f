// The quick ruling's odds and its card.

/** @import { Units } from "../map/lengths.js" */
/** @import { Catalogue, GameEntry, QuickRuling, Way } from "../types.js" */

import { sideView } from "../map/side-view.js";
import { chanceList, gauge } from "../ruling/chances.js";
import { stepList } from "../ruling/steps.js";
import { button, warning } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/**
 * @param {QuickRuling} ruling
 * @param {number} chosen
 * @param {(index: number) => unknown} choose
 * @param {GameEntry} game
 * @param {Catalogue} catalogue
 * @param {Units} units
 */
export function resultPanels({ options, cards, spread }, chosen, choose, game, catalogue, units) {
  const { chances, warnings, paths } = options[chosen].prospects[0];
  const { side } = paths[paths.length - 1];
  return [
    h(
      "section",
      { class: "panel stack" },
      h("h2", {}, "The odds"),
      warnings.map(warning),
      side && sideView(side, units),
      options.length > 1 ? chart(options, chosen, choose) : chanceList(chances),
      spread.length > 0 && [h("h3", {}, "How far"), chanceList(spread)],
    ),
    h(
      "section",
      { class: "panel stack" },
      h("h2", {}, "The ruling card"),
      stepList(cards[chosen].steps, game, catalogue),
    ),
  ];
}

/**
 * @param {Way[]} options
 * @param {number} chosen
 * @param {(index: number) => unknown} choose
 */
function chart(options, chosen, choose) {
  // The chance to hit is much the same in every row, so it is said once, below.
  const [hit, ...columns] = options[chosen].prospects[0].chances;
  const rows = options.map(({ label, short, prospects: [{ chances, paths }] }, index) => {
    const props = { class: "small", "aria-pressed": String(index === chosen), "aria-label": label };
    const pick = button([short, h("small", {}, paths[0].distance)], () => choose(index), props);
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, pick),
      chances.slice(1).map((chance) => h("td", {}, gauge(chance))),
    );
  });
  const headings = columns.map(({ label }) => h("th", { scope: "col" }, h("span", {}, label)));
  return h(
    "table",
    { class: "chart" },
    h("caption", {}, `The attack hits ${hit.percent} of the time. The chances count misses too.`),
    h("thead", {}, h("tr", {}, h("td"), headings)),
    h("tbody", {}, rows),
  );
}
