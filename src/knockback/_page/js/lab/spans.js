// Fight lengths, gathered into as many spans as a chart has room for.

/** @import { VariantReport } from "../types.js" */

const MOST_BARS = 14;
const CHARTED = 0.99; // of the fights; the rest would squeeze them into a corner

/** @param {number[]} counts */
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

/**
 * Spans of rounds, with each variant's share of fights. The last takes in all that are longer.
 * @param {VariantReport[]} variants
 */
export function spansOf(variants) {
  const usual = variants.map(
    ({ lengths }) =>
      lengths.findIndex((_, at) => sum(lengths.slice(0, at + 1)) >= CHARTED * sum(lengths)) + 1,
  );
  const last = Math.max(...usual);
  const longest = Math.max(...variants.map(({ lengths }) => lengths.length));
  const step = Math.ceil(last / MOST_BARS);
  return Array.from({ length: Math.ceil(last / step) }, (_, index) => {
    const [from, to] = [index * step, (index + 1) * step];
    const isOpen = to >= last && to !== longest;
    return {
      label: isOpen ? `${from + 1}+` : step > 1 ? `${from + 1}–${to}` : `${to}`,
      shares: variants.map(
        ({ lengths, fights }) => sum(lengths.slice(from, isOpen ? undefined : to)) / fights,
      ),
    };
  });
}
