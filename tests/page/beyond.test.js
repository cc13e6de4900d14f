import assert from "node:assert/strict";
import { test } from "node:test";
import { beyondOf, groundOf } from "../../src/knockback/_page/js/hit/beyond.js";

const CASES = [
  ["nothing", {}, []],
  ["a drop is sent as a height below 0", { ledge_ft: 20, drop_ft: 120 }, [[20, -120, "ground"]]],
  ["a drop with no distance is right behind", { drop_ft: 30 }, [[0.01, -30, "ground"]]],
  ["and so is one at 0 ft", { ledge_ft: 0, drop_ft: 30 }, [[0.01, -30, "ground"]]],
  ["water is level unless it is said to be below", { water_ft: 10 }, [[10, 0, "water"]]],
  [
    "water beyond a ledge is at its foot",
    { ledge_ft: 5, drop_ft: 40, water_ft: 30 },
    [
      [5, -40, "ground"],
      [30, -40, "water"],
    ],
  ],
  [
    "water at a ledge is what lies under it",
    { ledge_ft: 5, drop_ft: 40, water_ft: 5 },
    [[5, -40, "water"]],
  ],
  [
    "the nearer comes first",
    { ledge_ft: 50, drop_ft: 40, water_ft: 10, below_ft: 3 },
    [
      [10, -3, "water"],
      [50, -40, "ground"],
    ],
  ],
];

for (const [name, typed, stretches] of CASES) {
  test(`ground behind the target: ${name}`, () => {
    const ground = groundOf(typed);
    assert.deepEqual(ground.map(Object.values), stretches);
    assert.deepEqual(groundOf(beyondOf(ground)), ground);
  });
}
