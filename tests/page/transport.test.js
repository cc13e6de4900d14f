import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { stream } from "../../src/knockback/_page/js/server/transport.js";

const [location, localStorage] = [new URL("https://example.org/players"), { getItem: () => null }];
for (const [name, value] of Object.entries({ location, localStorage, addEventListener() {} }))
  Object.defineProperty(globalThis, name, { value });

const PING = "event: ping\ndata: null\n\n";
const NEXT = 'event: next\ndata: "ticket"\n\n';

/** Follows one round, whose pieces each arrive at their millisecond. The next is cut off. */
async function followed(pieces) {
  let now = 0;
  const asked = [];
  const heard = [];
  const read = async () => {
    const [at, bytes] = pieces.shift() ?? [now];
    now = at;
    return { value: bytes && Buffer.from(bytes) };
  };
  mock.method(Date, "now", () => now);
  mock.method(globalThis, "fetch", async (address) => {
    if (asked.push(address) > 1) throw new TypeError("Failed to fetch");
    return { ok: true, headers: new Headers(), body: { getReader: () => ({ read }) } };
  });
  const onEvent = (kind, data) => data && heard.push([kind, data]);
  await new Promise((onEnd) => stream("/table/changes", { onEvent, onEnd }));
  mock.restoreAll();
  return { next: asked[1], heard };
}

test("rounds grow long only once a ping has come ahead of its round's end", async () => {
  const flowing = await followed([
    [2000, PING],
    [3000, NEXT],
  ]);
  assert.equal(flowing.next, "api/v1/table/changes?wait=25&after=ticket");
  const heldBack = await followed([[3000, PING + NEXT]]);
  assert.equal(heldBack.next, "api/v1/table/changes?wait=3&after=ticket");
});

test("an event may be cut anywhere, and one that breaks off is not heard", async () => {
  const bytes = Buffer.from('event: whole\ndata: {"name": "Zoë: 🦹"}\n\nevent: patch\ndata: [{');
  const { heard, next } = await followed([...bytes].map((byte) => [0, [byte]]));
  assert.deepEqual([heard, next], [[["whole", { name: "Zoë: 🦹" }]], undefined]);
});
