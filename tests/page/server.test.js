import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { Lookup } from "../../src/knockback/_page/js/server/lookup.js";
import { Outbox } from "../../src/knockback/_page/js/server/outbox.js";
import { Refusal } from "../../src/knockback/_page/js/server/refusal.js";

/** A server that answers when the test says so. */
function slowServer() {
  const requests = [];
  const ask = (question) =>
    new Promise((resolve, reject) => requests.push({ question, resolve, reject }));
  return { requests, ask, asked: () => requests.map(({ question }) => question) };
}

test("a repeat is not queued, and another action waits its turn", async () => {
  const [outbox, { requests, ask, asked }] = [new Outbox(), slowServer()];
  for (const action of ["next", "next", "brace", "next"]) outbox.send(action, () => ask(action));
  await settle();
  assert.deepEqual([asked(), outbox.isBusy], [["next"], true]);
  for (const index of [0, 1]) {
    requests[index].resolve();
    await settle();
  }
  assert.deepEqual([asked(), outbox.isBusy], [["next", "brace"], false]);
});

test("nothing that waited behind a failure is sent", async () => {
  const [outbox, { requests, ask, asked }] = [new Outbox(), slowServer()];
  const replies = ["next", "brace"].map((action) => outbox.send(action, () => ask(action)));
  await settle();
  requests[0].reject(new Error("silence"));
  await Promise.all(replies.map((reply) => assert.rejects(reply, /silence/)));
  assert.deepEqual([asked(), outbox.isBusy], [["next"], false]);
});

test("a lookup skips to the last question, and keeps its answer through a refusal", async () => {
  const { requests, ask, asked } = slowServer();
  const lookup = new Lookup(ask, () => {});
  for (const typed of ["1", "1d", "1d6"]) lookup.ask(typed);
  requests[0].resolve("stale");
  await settle();
  assert.deepEqual([asked(), lookup.answer], [["1", "1d6"], null]);
  requests[1].resolve("fresh");
  await lookup.loading;
  lookup.ask("1d6 fire");
  requests[2].reject(new Refusal({ message: "No such dice." }));
  await lookup.loading;
  assert.deepEqual([lookup.answer, lookup.refusal.message], ["fresh", "No such dice."]);
});

test("a refusal is worded with a label, and never with its path", () => {
  const field = "targets[0].obstacles[1].at_ft";
  const refusal = new Refusal({
    message: `${field} must be 0 or more.`,
    field,
    problem: "must be 0 or more.",
  });
  assert.deepEqual(
    ["obstacles[1].at_ft", "obstacles[0].at_ft", "ft"].map((path) => refusal.blames(path)),
    [true, false, false],
  );
  assert.equal(refusal.worded("Feet behind"), "Feet behind must be 0 or more.");
  assert.doesNotMatch(refusal.worded(), /[[_]/);
});
