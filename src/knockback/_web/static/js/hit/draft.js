// The hit that is being set up, as a plain value. The panel draws it and `attackOf` sends it, so
// what is on screen is what is sent. Every change makes a new draft.

/** @import { Data, Option, Preview, View } from "../types.js" */

/**
 * @typedef {object} Draft
 * @property {number | null} attacker
 * @property {number[]} targets
 * @property {boolean} several a pick adds a target, instead of replacing it
 * @property {number | null} attack
 * @property {number | null} option its index in the preview; null until the GM chooses
 * @property {Data} choices
 * @property {Data} tweaks
 * @property {Data | null} aim on the map: a point or a combatant
 * @property {boolean} aimed off the map, where there is nothing to point at
 * @property {Record<string, Data>} marks the GM's word on each thing, such as "wall:12"
 * @property {Data[]} obstacles off the map: the walls behind the target
 * @property {{version: number, action: Data} | null} editing the hit that this one replaces
 */

/** What was said about one line of flight, and is void for another. */
const NO_COURSE = { aim: null, aimed: false, marks: {}, obstacles: [] };

/** @type {Draft} */
export const NO_DRAFT = {
  attacker: null,
  targets: [],
  several: false,
  attack: null,
  option: null,
  choices: {},
  tweaks: {},
  editing: null,
  ...NO_COURSE,
};

/** @param {Draft} draft */
export function isReady({ attacker, targets }) {
  return attacker !== null && targets.length > 0;
}

/**
 * Whether the map gives the line of flight. If not, the GM says what is behind the target.
 * @param {Draft} draft
 * @param {View} view
 */
export function isOnMap({ attacker, targets }, view) {
  return [attacker, ...targets].every((id) => combatantIn(view, id)?.at);
}

/**
 * The first pick is the attacker, and the next its target. Picking someone again lets them go.
 * @param {Draft} draft
 * @param {View} view
 * @param {number} id
 * @param {boolean} also keep the other targets
 * @returns {Draft}
 */
export function picked(draft, view, id, also = false) {
  const { attacker, targets, several } = draft;
  if (attacker === id) return NO_DRAFT;
  if (attacker === null) return { ...NO_DRAFT, attacker: id, attack: view.status[id].last_attack };
  const others = targets.filter((each) => each !== id);
  if (others.length < targets.length)
    return revised({ ...draft, targets: others, ...(!others.length && NO_COURSE) }, view);
  if (also || several) return revised({ ...draft, targets: [...targets, id] }, view);
  return { ...draft, targets: [id], ...NO_COURSE };
}

/**
 * The draft without whatever the fight no longer has, or the panel no longer shows.
 * @param {Draft} draft
 * @param {View} view
 * @returns {Draft}
 */
export function revised(draft, view) {
  const { attack, aim, editing } = draft;
  const attacker = combatantIn(view, draft.attacker);
  const isStale = editing && !view.amendable.some(({ version }) => version === editing.version);
  if (!attacker || isStale) return NO_DRAFT;
  const hasAttack = attack === null || attack < attacker.attacks.length;
  const targets = draft.targets.filter((id) => combatantIn(view, id));
  const next = { ...(hasAttack ? draft : withAttack(draft, null)), targets };
  if (!isOnMap(next, view)) return { ...next, aim: null };
  const who = aim?.combatant;
  const isAimLost = who && (!combatantIn(view, who)?.at || targets.includes(who));
  const marks = Object.entries(next.marks).filter(([thing]) => obstacleIndex(thing) === null);
  return {
    ...next,
    aim: isAimLost ? null : next.aim,
    aimed: false,
    obstacles: [],
    marks: Object.fromEntries(marks),
  };
}

/**
 * @param {Draft} draft
 * @param {number | null} attack
 * @returns {Draft}
 */
export function withAttack(draft, attack) {
  return { ...draft, attack, option: null, aim: null, aimed: false };
}

/**
 * Lay values over the draft's choices or tweaks. An undefined value takes one away.
 * @param {Draft} draft
 * @param {"choices" | "tweaks"} part
 * @param {Data} values
 * @returns {Draft}
 */
export function withValues(draft, part, values) {
  const given = Object.entries({ ...draft[part], ...values });
  return { ...draft, [part]: Object.fromEntries(given.filter(([, each]) => each !== undefined)) };
}

/**
 * @param {Draft} draft
 * @param {string[]} things
 * @param {Data} said
 * @returns {Draft}
 */
export function withMark(draft, things, said) {
  const marked = things.map((thing) => [thing, { ...draft.marks[thing], ...said }]);
  return { ...draft, marks: { ...draft.marks, ...Object.fromEntries(marked) } };
}

/**
 * Change a wall behind the target, or add one after the last.
 * @param {Draft} draft
 * @param {number} index
 * @param {Data} values
 * @returns {Draft}
 */
export function withObstacle(draft, index, values) {
  const { obstacles } = draft;
  return { ...draft, obstacles: obstacles.toSpliced(index, 1, { ...obstacles[index], ...values }) };
}

/**
 * The later walls move up, and their marks with them.
 * @param {Draft} draft
 * @param {number} index
 * @returns {Draft}
 */
export function withoutObstacle(draft, index) {
  const marks = Object.entries(draft.marks).flatMap(([thing, said]) => {
    const at = obstacleIndex(thing) ?? -1;
    return at === index ? [] : [[at > index ? `obstacle:${at - 1}` : thing, said]];
  });
  const obstacles = draft.obstacles.toSpliced(index, 1);
  return { ...draft, obstacles, marks: Object.fromEntries(marks) };
}

/**
 * A hit that was played, set up again as it was.
 * @param {{version: number, action: Data}} editing
 * @param {View} view
 * @returns {Draft}
 */
export function reopened(editing, view) {
  const { attacker, targets, attack = null, tweaks = {}, aim = null, marks = [] } = editing.action;
  const { aimed = false, ...choices } = editing.action.choices ?? {};
  const attacks = combatantIn(view, attacker)?.attacks ?? [];
  const named = attacks.findIndex((/** @type {Data} */ { name }) => name === attack);
  /** @type {Draft} */
  let draft = {
    ...NO_DRAFT,
    attacker,
    targets: targets.map((/** @type {Data} */ { who }) => who),
    attack: typeof attack === "string" ? Math.max(named, 0) : attack,
    obstacles: targets[0].obstacles ?? [],
    choices,
    tweaks,
    aim,
    aimed,
    editing,
  };
  for (const { things, ...said } of marks) draft = withMark(draft, things, said);
  return revised(draft, view);
}

/**
 * The index of the option in force: the GM's, or else the server's.
 * @param {Draft} draft
 * @param {Preview} preview
 */
export function chosenIndex({ option }, { options, suggested }) {
  return Math.min(option ?? suggested, options.length - 1);
}

/**
 * The attack action: to preview, or with an option of that preview, to play.
 * @param {Draft} draft
 * @param {Option} [option]
 */
export function attackOf(draft, option) {
  const { attacker, attack, tweaks, obstacles, aimed } = draft;
  /** @type {Data[]} an edited hit keeps what was chosen for each target after the dice */
  const played = draft.editing?.action.targets ?? [];
  const chosenFor = (/** @type {number} */ who) =>
    played.find((each) => each.who === who)?.choices ?? {};
  return {
    do: "attack",
    attacker,
    targets: draft.targets.map((who) => ({ who, obstacles, choices: chosenFor(who) })),
    attack,
    tweaks,
    choices: { ...draft.choices, ...(aimed && { aimed }), ...option?.choices },
    aim: !option || option.choices.aimed ? draft.aim : null,
    marks: Object.entries(draft.marks).map(([thing, said]) => ({ things: [thing], ...said })),
  };
}

/**
 * @param {View} view
 * @param {number | null} id
 */
function combatantIn(view, id) {
  return view.combatants.find((each) => each.id === id);
}

/** @param {string} thing */
function obstacleIndex(thing) {
  const [kind, index] = thing.split(":");
  return kind === "obstacle" ? Number(index) : null;
}
