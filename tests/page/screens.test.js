import assert from "node:assert/strict";
import { test } from "node:test";
import { newsOf } from "../../src/knockback/_page/js/players/banner.js";
import { patched } from "../../src/knockback/_page/js/server/patch.js";

const VIEW = { combatants: ["Ann", "Bo", "Villain"].map((name, id) => ({ id, name })) };
const path = (target, distance, is_ordinary = false) => ({ target, distance, is_ordinary });

test("a patch leaves the old document as it was, and shares what it does not touch", () => {
  const old = { walls: [1], log: ["a", "b"], status: { "a/b~": 1, gone: 2 } };
  const before = structuredClone(old);
  const next = patched(old, [
    { op: "remove", path: "/log/0" },
    { op: "add", path: "/log/1", value: "c" },
    { op: "replace", path: "/status/a~1b~0", value: 5 },
    { op: "remove", path: "/status/gone" },
  ]);
  assert.deepEqual(next, { walls: [1], log: ["b", "c"], status: { "a/b~": 5 } });
  assert.deepEqual(old, before);
  assert.equal(next.walls, old.walls);
});

test("the banner says who is awaited, and calls its reader you", () => {
  assert.equal(newsOf(VIEW, { awaited: [0, 1], arrow: null }, 1), "Waiting for Ann and you…");
});

test("the banner tells as much of a hit as its arrow does", () => {
  const told = (paths, blast = null) =>
    newsOf(VIEW, { awaited: [], arrow: { attacker: 2, paths, blast } }, null);
  assert.equal(told([path(0, "")]), "Villain takes aim at Ann.");
  assert.equal(told([path(null, "")]), "Villain takes aim.");
  assert.equal(told([path(0, "6 ft")]), "Villain lines up Ann: 6 ft.");
  assert.equal(
    told([path(0, "6 ft"), path(1, "6 ft", true)], { shape: "cone" }),
    "Villain lines up a cone on 2 targets. Shown for an ordinary target.",
  );
});
