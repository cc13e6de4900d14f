// A scale for a sketch, in which a kerb and a tower can both be seen.

/**
 * Spreads `values` from `first` to `last` in their order, with long gaps squeezed the most.
 * @param {number[]} values at least two that differ
 * @param {number} first
 * @param {number} last
 * @returns {(value: number) => number} holds whatever lies beyond them at the ends
 */
export function squeezed(values, first, last) {
  const marks = [...new Set(values)].sort((a, b) => a - b);
  const gaps = marks.slice(1).map((mark, index) => ({
    from: marks[index],
    length: mark - marks[index],
    room: Math.log1p(mark - marks[index]) ** 2,
  }));
  const roomUpTo = (/** @type {number} */ value) =>
    gaps.reduce(
      (sum, { from, length, room }) =>
        sum + room * Math.min(1, Math.max(0, (value - from) / length)),
      0,
    );
  const whole = roomUpTo(Infinity);
  return (value) => first + ((last - first) * roomUpTo(value)) / whole;
}
