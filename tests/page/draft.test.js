import assert from "node:assert/strict";
import { test } from "node:test";
import {
  attackOf,
  chosenIndex,
  NO_DRAFT,
  picked,
  reopened,
  revised,
  withAttack,
  withMark,
  withObstacle,
  withoutObstacle,
  withValues,
} from "../../src/knockback/_web/static/js/hit/draft.js";

const [ANNIE, BARON, GOON, GHOST] = [1, 2, 3, 4];
const WALL = { at_ft: 10, material: "stone" };
const attacks = [{ name: "Jab" }, { name: "Haymaker" }];
const combatants = [
  { id: ANNIE, at: [0, 0], attacks },
  { id: BARON, at: [5, 0], attacks },
  { id: GOON, at: [5, 20], attacks },
  { id: GHOST, at: null, attacks },
];
const view = { combatants, status: { [ANNIE]: { last_attack: 1 } }, amendable: [] };
const trades = (aimed = false) => ({
  options: [0, 1, 2].map((trade) => ({ choices: { trade, aimed: aimed && trade > 0 } })),
  suggested: 1,
});

const pick = (...ids) => ids.reduce((draft, id) => picked(draft, view, id), NO_DRAFT);
const without = (who) => ({ ...view, combatants: combatants.filter(({ id }) => id !== who) });
const moved = (who, at) => ({
  ...view,
  combatants: combatants.map((each) => (each.id === who ? { ...each, at } : each)),
});
const targetsOf = (draft) => attackOf(draft).targets.map(({ who }) => who);

test("two picks make an attack, with the attacker's last one", () => {
  const { attacker, attack, targets } = attackOf(pick(ANNIE, BARON));
  assert.deepEqual(
    [attacker, attack, targets],
    [ANNIE, 1, [{ who: BARON, obstacles: [], ground: [], choices: {}, catcher: null }]],
  );
});

test("a pick replaces the target, adds one, or lets go", () => {
  assert.deepEqual(targetsOf(pick(ANNIE, BARON, GOON)), [GOON]);
  assert.deepEqual(targetsOf(picked(pick(ANNIE, BARON), view, GOON, true)), [BARON, GOON]);
  assert.deepEqual(targetsOf(pick(ANNIE, BARON, BARON)), []);
  assert.equal(pick(ANNIE, BARON, ANNIE), NO_DRAFT);
});

test("a change leaves the old draft as it was", () => {
  const draft = withObstacle(pick(ANNIE, GHOST), 0, WALL);
  const before = structuredClone(draft);
  withObstacle(draft, 0, { at_ft: 30 });
  withMark(draft, ["obstacle:0"], { debris: "1d6" });
  withValues(draft, "choices", { cover: 2 });
  withoutObstacle(draft, 0);
  assert.deepEqual(draft, before);
});

test("what was typed for a target off the map is not sent for one on it", () => {
  const walled = withObstacle({ ...pick(ANNIE, GHOST), aimed: true }, 0, WALL);
  const typed = withMark(walled, ["obstacle:0"], { gives_way: true });
  assert.deepEqual(attackOf(typed).choices, { aimed: true });
  assert.deepEqual(attackOf(picked(typed, view, BARON)), attackOf(pick(ANNIE, BARON)));
  assert.deepEqual(attackOf(revised(typed, moved(GHOST, [9, 9]))), attackOf(pick(ANNIE, GHOST)));
});

test("a wall keeps its mark when another is added or taken away", () => {
  let draft = withObstacle(withObstacle(pick(ANNIE, GHOST), 0, WALL), 1, WALL);
  draft = withMark(withMark(draft, ["obstacle:0"], { debris: 3 }), ["obstacle:1"], {
    gives_way: true,
  });
  assert.equal(attackOf(withObstacle(draft, 2, WALL)).marks.length, 2);
  assert.deepEqual(attackOf(withoutObstacle(draft, 0)).marks, [
    { things: ["obstacle:0"], gives_way: true },
  ]);
});

test("mended debris replaces its typo", () => {
  const typo = withMark(pick(ANNIE, BARON), ["wall:7"], { debris: "1d6 fire" });
  assert.deepEqual(attackOf(withMark(typo, ["wall:7"], { debris: "1d6" })).marks, [
    { things: ["wall:7"], debris: "1d6" },
  ]);
});

test("an aim goes when its combatant leaves the fight or the map, or becomes a target", () => {
  const draft = { ...pick(ANNIE, BARON), aim: { combatant: GOON } };
  assert.deepEqual(revised(draft, view).aim, { combatant: GOON });
  assert.equal(revised(draft, without(GOON)).aim, null);
  assert.equal(revised(draft, moved(GOON, null)).aim, null);
  assert.equal(picked(draft, view, GOON, true).aim, null);
});

test("a hit loses a removed target, and ends with its attacker", () => {
  assert.deepEqual(targetsOf(revised(pick(ANNIE, BARON), without(BARON))), []);
  assert.equal(revised(pick(ANNIE, BARON), without(ANNIE)), NO_DRAFT);
});

test("the option is the server's until the GM chooses, and again for another attack", () => {
  const chosen = { ...pick(ANNIE, BARON), option: 9 };
  assert.equal(chosenIndex(pick(ANNIE, BARON), trades()), 1);
  assert.equal(chosenIndex(chosen, trades()), 2);
  assert.equal(chosenIndex(withAttack(chosen, 0), trades()), 1);
});

test("an option that cannot be aimed is played with no aim", () => {
  const draft = { ...pick(ANNIE, BARON), aim: { point: [9, 9] } };
  const [straight, aimed] = trades(true).options.map((option) => attackOf(draft, option));
  assert.deepEqual([straight.aim, aimed.aim], [null, { point: [9, 9] }]);
});

test("an undefined value is taken away, and null is kept", () => {
  const draft = withValues(pick(ANNIE, BARON), "tweaks", { bonus: null, damage: 3 });
  assert.deepEqual(withValues(draft, "tweaks", { damage: undefined }).tweaks, { bonus: null });
});

test("an edited hit opens as it was played, and only while it can be amended", () => {
  const marks = [{ things: ["wall:7"], gives_way: true }];
  const action = {
    attacker: ANNIE,
    targets: [{ who: BARON, rolls: { attack: 15 }, choices: { follow: "yes" } }],
    attack: "Haymaker",
    choices: { trade: 2, aimed: true, cover: 2 },
    aim: { combatant: GOON },
    marks,
  };
  const played = { version: 5, action };
  const draft = reopened(played, { ...view, amendable: [played] });
  const again = attackOf(draft, trades(true).options[2]);
  assert.deepEqual(again.targets[0].choices, { follow: "yes" });
  assert.deepEqual(
    [again.attack, again.choices, again.aim, again.marks],
    [1, action.choices, action.aim, marks],
  );
  assert.equal(revised(draft, view), NO_DRAFT);
});
