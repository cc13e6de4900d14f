import assert from "node:assert/strict";
import { test } from "node:test";
import { rectangle, topmostOf, widestSpan } from "../../src/knockback/_page/js/ground/outline.js";
import { overlap, placeLabels } from "../../src/knockback/_page/js/map/labels.js";
import { spokenHeight } from "../../src/knockback/_page/js/map/lengths.js";
import { squeezed } from "../../src/knockback/_page/js/map/squeeze.js";
import { endNear, stroke } from "../../src/knockback/_page/js/walls/pen.js";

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

test("a side view has room for a kerb beside a 900 ft uppercut", () => {
  const y = squeezed([900, 0, 6, 0], 0, 70);
  assert.deepEqual([y(-5), y(0), y(900), y(2000)], [0, 0, 70, 70]);
  assert.ok(y(6) > 4 && y(6) < 35);
});

test("a label is put in the wider arm of a U, as far as that is on the screen", () => {
  const u = "0,0 5,0 5,20 15,20 15,0 30,0 30,30 0,30"
    .split(" ")
    .map((each) => each.split(",").map(Number));
  assert.deepEqual(widestSpan(u, 10, -99, 99), [15, 30]);
  assert.deepEqual(widestSpan(u, 10, -99, 17), [0, 5]);
  assert.equal(widestSpan(u, 10, 6, 14), undefined);
});

test("the last area is on top, and what it lies on can be found", () => {
  const [roof, pit] = [50, 10].map((side) => ({ points: rectangle([0, 0], [side, side]) }));
  const topmost = topmostOf([roof, pit]);
  assert.deepEqual([topmost([5, 5]), topmost([5, 5], 1), topmost([60, 5])], [pit, roof, undefined]);
});

test("heights are in the table's units", () => {
  assert.deepEqual([spokenHeight(1200, "ft"), spokenHeight(-20, "m")], ["▲ 1,200 ft", "▼ 6.1 m"]);
});
