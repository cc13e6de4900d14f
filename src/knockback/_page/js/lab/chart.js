// How long the fights took, as bars.

/** @import { VariantReport } from "../types.js" */

import { row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { spansOf } from "./spans.js";

/** @param {number} share */
const percent = (share) => `${Math.round(share * 100)}%`;

/** @param {VariantReport[]} variants */
export function lengthChart(variants) {
  const spans = spansOf(variants);
  const top = Math.ceil(Math.max(...spans.flatMap(({ shares }) => shares)) * 10) / 10;
  const columns = spans.map(({ label, shares }) => {
    const told = shares.map((share, index) => `${variants[index].name} ${percent(share)}`);
    const words = `Rounds ${label}: ${told.join(", ")}`;
    const bars = shares.map((share, index) =>
      h("i", { class: `variant-${index}`, "--share": share / top }),
    );
    return h(
      "div",
      { role: "img", "aria-label": words, title: words },
      h("div", {}, bars),
      h("small", {}, label),
    );
  });
  return h(
    "figure",
    { class: "lengths" },
    h("figcaption", {}, h("h3", {}, "How many rounds it takes"), h("small", {}, "share of fights")),
    h(
      "div",
      { class: "axis", "aria-hidden": "true" },
      [top, top / 2, 0].map((share) => h("small", {}, percent(share))),
    ),
    h(
      "div",
      { class: spans.length > 8 && spans[0].label !== "1" ? "bars crowded" : "bars" },
      columns,
    ),
    row(variants.map(({ name }, index) => h("small", { class: `key variant-${index}` }, name))),
  );
}
