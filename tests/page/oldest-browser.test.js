import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

const FILES = {
  "first.js": 'import { some } from "./second.js";\nsome.at(0).findLast?.(Boolean);',
  "second.js": "export const some = structuredClone([]).toSorted();\nAbortSignal.timeout(1);",
  "sheet.css": `a { rotate: 1deg; height: 1dvh; b { color: color-mix(in srgb, red, blue) } }
    @media (width > 1px) { a:has(b) { aspect-ratio: 1 } }
    @supports (scale: 1) { a { scale: 1 } }`,
};

test("the check for old browsers finds what is too new, unless it is guarded", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "knockback-"));
  context.after(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
  const entries = ["first.js", "sheet.css"].map((name) => join(folder, name));
  const { status, stderr } = spawnSync("scripts/oldest-browser", entries, { encoding: "utf8" });
  assert.equal(status, 1);
  assert.deepEqual([...stderr.matchAll(/has no (.*)/g)].map(([, name]) => name).sort(), [
    "(width > 1px)",
    "color-mix",
    "dvh",
    "has",
    "nesting",
    "rotate",
    "structuredClone",
    "timeout",
    "toSorted",
  ]);
});
