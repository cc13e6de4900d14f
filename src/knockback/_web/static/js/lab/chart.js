// How long the fights took, as bars.

/** @import { Variant } from "./lab.js" */

import { h } from "../ui/dom.js";

const MOST_BARS = 14;
const CHARTED = 0.99; // of the fights; the rest would squeeze them into a corner

/** @param {number[]} counts */
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

/** @param {number} share */
const percent = (share) => `${Math.round(share * 100)}%`;

/**
 * Spans of rounds, with each variant's share of fights. The last takes in all that are longer.
 * @param {Variant[]} variants
 */
export function spansOf(variants) {
  const usual = variants.map(
    ({ lengths, fights }) =>
      lengths.findIndex((_, at) => sum(lengths.slice(0, at + 1)) >= CHARTED * fights) + 1,
  );
  const last = Math.max(...usual);
  const step = Math.ceil(last / MOST_BARS);
  return Array.from({ length: Math.ceil(last / step) }, (_, index) => {
    const [from, to] = [index * step, (index + 1) * step];
    const isOpen = to >= last && variants.some(({ lengths }) => lengths.length > to);
    return {
      label: isOpen ? `${from + 1}+` : step > 1 ? `${from + 1}–${to}` : `${to}`,
      shares: variants.map(
        ({ lengths, fights }) => sum(lengths.slice(from, isOpen ? undefined : to)) / fights,
      ),
    };
  });
}

/** @param {Variant[]} variants */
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
    h(
      "div",
      { class: "row" },
      variants.map(({ name }, index) => h("small", { class: `key variant-${index}` }, name)),
    ),
  );
}
