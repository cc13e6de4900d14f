import assert from "node:assert/strict";
import { test } from "node:test";
import { spansOf } from "../../src/knockback/_page/js/lab/spans.js";

test("each round of a short fight has its own bar", () => {
  const variants = [
    { fights: 4, lengths: [1, 3] },
    { fights: 4, lengths: [0, 2, 2] },
  ];
  assert.deepEqual(spansOf(variants), [
    { label: "1", shares: [0.25, 0] },
    { label: "2", shares: [0.75, 0.5] },
    { label: "3", shares: [0, 0.5] },
  ]);
});

test("a rare long fight is counted in the last bar", () => {
  const spans = spansOf([{ fights: 200, lengths: [100, 99, ...Array(97).fill(0), 1] }]);
  assert.deepEqual(spans.at(-1), { label: "2+", shares: [0.5] });
});

test("long fights share bars", () => {
  const spans = spansOf([{ fights: 40, lengths: Array(40).fill(1) }]);
  assert.deepEqual(spans[1], { label: "4–6", shares: [3 / 40] });
  assert.deepEqual(spans.at(-1), { label: "40+", shares: [1 / 40] });
});
