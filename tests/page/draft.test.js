import assert from "node:assert/strict";
import { test } from "node:test";
import {
  attackOf,
  chosenIndex,
  followUpOf,
  isReady,
  NO_DRAFT,
  picked,
  placesArea,
  reopened,
  revised,
  toggledInArea,
  withAim,
  withAttack,
  withMark,
  withObstacle,
  withoutObstacle,
  withSpecial,
  withValues,
} from "../../src/knockback/_page/js/hit/draft.js";

const [ANNIE, BARON, GOON, GHOST] = [1, 2, 3, 4];
const WALL = { at_ft: 10, material: "stone" };
const attacks = [{ name: "Jab" }, { name: "Haymaker" }, { area: { shape: "burst" } }];
const BOMB = 2;
const THROW = {
  label: "Throw",
  target: BARON,
  one_off: { name: "Throw" },
  choices: { hurl: true },
  terms: {},
};
const combatants = [
  { id: ANNIE, at: [0, 0], attacks },
  { id: BARON, at: [5, 0], attacks },
  { id: GOON, at: [5, 20], attacks },
  { id: GHOST, at: null, attacks },
];
const view = {
  combatants,
  props: [],
  map: { walls: [] },
  status: { [ANNIE]: { last_attack: 1, special_attacks: [THROW] } },
  amendable: [],
};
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

test("an area is ready once it is placed, and goes with its attack", () => {
  const armed = withAttack(pick(ANNIE), BOMB);
  const placed = toggledInArea({ ...armed, areaAt: [5, 5] }, GOON, true);
  assert.deepEqual([placesArea(armed, view), isReady(armed), isReady(placed)], [true, false, true]);
  assert.deepEqual([attackOf(placed).area_at, attackOf(placed).spare], [[5, 5], [GOON]]);
  const punch = attackOf(revised(withAttack(placed, 0), view));
  assert.deepEqual([punch.area_at, punch.spare], [null, []]);
  assert.deepEqual(revised(placed, without(GOON)).spared, []);
});

test("an area is laid on a target who was picked first, or with no map takes several", () => {
  const laid = revised(withAttack(pick(ANNIE, GOON), BOMB), view);
  assert.deepEqual([laid.areaAt, laid.targets], [[5, 20], []]);
  const noMap = moved(ANNIE, null);
  const several = [BARON, GOON].reduce(
    (draft, id) => picked(draft, noMap, id),
    withAttack(pick(ANNIE), BOMB),
  );
  assert.deepEqual([several.areaAt, several.targets], [null, [BARON, GOON]]);
});

test("the caught are spared and others added, and a second click takes that back", () => {
  const placed = { ...withAttack(pick(ANNIE), BOMB), areaAt: [5, 5] };
  const changed = toggledInArea(toggledInArea(placed, BARON, true), GOON, false);
  assert.deepEqual([changed.spared, changed.targets], [[BARON], [GOON]]);
  assert.deepEqual(toggledInArea(toggledInArea(changed, BARON, false), GOON, true), placed);
});

test("an edited area keeps only the targets that were named", () => {
  const targets = [{ who: BARON, in_area: true }, { who: GHOST }];
  const action = { attacker: ANNIE, attack: BOMB, area_at: [5, 5], spare: [GOON], targets };
  const played = { version: 5, action };
  const draft = reopened(played, { ...view, amendable: [played] });
  assert.deepEqual([targetsOf(draft), draft.areaAt, draft.spared], [[GHOST], [5, 5], [GOON]]);
});

test("a special attack is for its own target, and takes its choices away with it", () => {
  const draft = revised(withSpecial(pick(ANNIE, GOON), THROW), view);
  const sent = attackOf(draft);
  assert.deepEqual(
    [targetsOf(draft), sent.one_off, sent.choices],
    [[BARON], THROW.one_off, THROW.choices],
  );
  const letGo = { ...view, status: { [ANNIE]: { special_attacks: [] } } };
  for (const other of [picked(draft, view, GOON), revised(draft, letGo), withAttack(draft, 0)])
    assert.deepEqual([attackOf(other).one_off, attackOf(other).choices], [null, {}]);
});

test("up or down and an aim take each other's place", () => {
  const aim = { point: [9, 9] };
  const up = withAim({ ...pick(ANNIE, BARON), aim }, { direction: "up" });
  assert.deepEqual([attackOf(up).aim, attackOf(up).choices], [null, { direction: "up" }]);
  const dragged = attackOf(revised({ ...up, aim }, view));
  assert.deepEqual([dragged.aim, dragged.choices], [aim, {}]);
});

test("a ledge typed off the map is not sent on it", () => {
  const draft = { ...pick(ANNIE, GHOST), beyond: { ledge_ft: 20, drop_ft: 120 } };
  assert.equal(attackOf(draft).targets[0].ground.length, 1);
  assert.deepEqual(attackOf(revised(draft, moved(GHOST, [9, 9]))).targets[0].ground, []);
});

test("a volley names each attacker, and loses whoever drops or cannot join", () => {
  const grouped = (out) => ({
    ...view,
    combatants: combatants.map((each) => ({ ...each, group: each.id === BARON ? null : "Goon" })),
    status: { ...view.status, [GOON]: { out }, [GHOST]: { out: false } },
  });
  const volley = { ...pick(ANNIE, BARON), alongWith: [GOON, GHOST] };
  const shooters = (draft, out) =>
    attackOf(revised(draft, grouped(out))).targets.map(({ by }) => by);
  assert.deepEqual(shooters(volley, false), [ANNIE, GOON, GHOST]);
  assert.deepEqual(shooters(volley, true), [ANNIE, GHOST]);
  assert.deepEqual(revised(withAttack(volley, BOMB), grouped(false)).alongWith, []);
});

test("a follow-up keeps its attack, whichever foe is picked next", () => {
  const earned = (target) => ({
    label: `On ${target}`,
    target,
    one_off: null,
    choices: {},
    terms: { attack: 1 },
  });
  const after = {
    ...view,
    status: { [ANNIE]: { special_attacks: [earned(BARON), earned(GOON)] } },
  };
  const chosen = (id) => {
    const { special, attack, targets } = picked(followUpOf(after, ANNIE), after, id);
    return [special, attack, targets];
  };
  assert.deepEqual(chosen(GOON), ["On 3", 1, [GOON]]);
  assert.deepEqual(chosen(GHOST), [null, 1, [GHOST]]);
});
