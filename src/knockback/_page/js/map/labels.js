// Where the words by each figure go, so that no two labels overprint. All lengths are in feet.

/** @import { Point } from "../types.js" */

/** @typedef {{id: number, at: Point, size: number, words: string[]}} Figure */
/** @typedef {{x: number, y: number, width: number, height: number}} Box its middle and its size */
/** @typedef {{lines: string[], box: Box}} Label */

const LETTER_EMS = 0.8; // a bold capital, at its widest
const BADGE_SHARE = 0.25; // how far a badge rises over its figure
const MOST_LINES = 2;

/**
 * Each label takes the first free side of its figure, and shrinks to a count if none is free.
 * @param {Figure[]} figures
 * @param {number} em
 * @returns {Map<number, Label>}
 */
export function placeLabels(figures, em) {
  const bodies = figures.map(({ at: [x, y], size }) => ({
    x,
    y,
    width: size * 0.7,
    height: size * 0.7,
  }));
  /** @type {Map<number, Label>} */
  const labels = new Map();
  for (const figure of figures.filter(({ words }) => words.length)) {
    const { words } = figure;
    const lines = words.length > MOST_LINES ? [words[0], `+${words.length - 1} more`] : words;
    const taken = [...labels.values()].map(({ box }) => box);
    const [x, y] = figure.at;
    const count = [`+${words.length}`];
    const onItself = {
      lines: count,
      box: { x, y: y + figure.size / 4, width: 2 * em, height: em },
    };
    const free = [...sides(figure, lines, em), ...sides(figure, count, em), onItself].filter(
      ({ box }) => !taken.some((other) => overlap(box, other)),
    );
    const isClear = (/** @type {Label} */ label) =>
      label === onItself || !bodies.some((body) => overlap(label.box, body));
    const best = free.find(isClear) ?? free[0];
    if (best) labels.set(figure.id, best);
  }
  return labels;
}

/**
 * Below, above, right and left.
 * @param {Figure} figure
 * @param {string[]} lines
 * @param {number} em
 * @returns {Label[]}
 */
function sides({ at: [x, y], size }, lines, em) {
  const { width, height } = sizeOf(lines, em);
  const [across, down] = [(size + width) / 2, (size * 0.9 + height) / 2];
  const middles = [
    [x, y + down],
    [x, y - down - size * BADGE_SHARE],
    [x + across, y],
    [x - across, y],
  ];
  return middles.map(([x, y]) => ({ lines, box: { x, y, width, height } }));
}

/**
 * @param {Box} a
 * @param {Box} b
 */
export function overlap(a, b) {
  return (
    2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height
  );
}

/**
 * The first of some places that overprints no earlier label, which it then joins in `taken`.
 * @param {Box[]} taken
 * @param {Point[]} middles
 * @param {string[]} lines
 * @param {number} em
 */
export function claim(taken, middles, lines, em) {
  const box = middles
    .map(([x, y]) => ({ x, y, ...sizeOf(lines, em) }))
    .find((each) => !taken.some((other) => overlap(each, other)));
  if (box) taken.push(box);
  return box;
}

/**
 * @param {string[]} lines
 * @param {number} em
 */
function sizeOf(lines, em) {
  const letters = Math.max(...lines.map(({ length }) => length));
  return { width: letters * LETTER_EMS * em, height: lines.length * em };
}
