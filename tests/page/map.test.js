import assert from "node:assert/strict";
import { test } from "node:test";
import { overlap, placeLabels } from "../../src/knockback/_web/static/js/map/labels.js";
import { endNear, stroke } from "../../src/knockback/_web/static/js/walls/pen.js";

test("in a huddle every figure has a label, and no two overprint", () => {
  const figures = [0, 1, 2, 3, 4, 5].map((id) => ({
    id,
    at: [5 * (id % 3), 5 * Math.floor(id / 3)],
    size: 5,
    words: ["staggered", "prone"],
  }));
  const boxes = [...placeLabels(figures, 1.4).values()].map(({ box }) => box);
  assert.equal(boxes.length, 6);
  assert.deepEqual(
    boxes.filter((a) => boxes.some((b) => a !== b && overlap(a, b))),
    [],
  );
});

test("a stroke makes no wall of no length", () => {
  const corners = [
    [0, 0],
    [0, 10],
    [20, 10],
  ];
  assert.deepEqual(
    corners.map((corner) => stroke([0, 0], corner, true).length),
    [0, 1, 4],
  );
});

test("the pen is drawn to the nearest end within reach", () => {
  const walls = [{ from: [0, 0], to: [1.3, 0] }];
  assert.deepEqual([endNear([1, 0], walls, 2), endNear([9, 0], walls, 2)], [[1.3, 0], undefined]);
});
