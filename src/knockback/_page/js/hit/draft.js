// The hit that is being set up, as a plain value. The panel draws it and `attackOf` sends it, so
// what is on screen is what is sent. Every change makes a new draft.

/** @import { Data, Point, Preview, ProposalView, SideView, SpecialAttack, View, Way } from "../types.js" */

import { replaced } from "../ui/fields.js";
import { beyondOf, groundOf } from "./beyond.js";
import { thingIn } from "./things.js";

/** @typedef {SideView["direction"]} Direction */

/**
 * @typedef {object} Draft
 * @property {number | null} attacker
 * @property {number[]} alongWith others of its group, who make the same attack
 * @property {number[]} targets those who were picked; an area catches others
 * @property {Point | null} struckAt where a wall that is a target was clicked
 * @property {Point | null} areaAt the centre of an area attack, or what it points at
 * @property {number[]} spared those in the area who are left out
 * @property {boolean} several a pick adds a target, instead of replacing it
 * @property {number | null} attack
 * @property {Data | null} oneOff an attack that is on no sheet, used in place of `attack`
 * @property {string | null} special the label of the special attack that `oneOff` came from
 * @property {Data} terms what else that special attack says, such as which prop is thrown
 * @property {number | null} option its index in the preview; null until the GM chooses
 * @property {Data} choices
 * @property {Data} tweaks
 * @property {Data | null} aim on the map: a point, a wall, or a combatant or prop
 * @property {boolean} aimed off the map, where there is nothing to point at
 * @property {Direction} direction up or down excludes an aim
 * @property {Record<string, Data>} marks the GM's word on each thing, such as "wall:12"
 * @property {Data[]} obstacles off the map: the walls behind the target
 * @property {Data} beyond off the map: the ledge and the water behind the target
 * @property {{version: number, action: Data} | null} editing the hit that this one replaces
 * @property {number | null} proposal the player's proposal that it began as
 */

/** @type {Pick<Draft, "aim" | "aimed" | "direction">} */
const NO_AIM = { aim: null, aimed: false, direction: "away" };
/** What was said about one line of flight, and is void for another. */
const NO_COURSE = { ...NO_AIM, marks: {}, obstacles: [], beyond: {} };
const NO_AREA = { areaAt: null, spared: [] };

/** @type {Draft} */
export const NO_DRAFT = {
  attacker: null,
  alongWith: [],
  targets: [],
  struckAt: null,
  several: false,
  attack: null,
  oneOff: null,
  special: null,
  terms: {},
  option: null,
  choices: {},
  tweaks: {},
  editing: null,
  proposal: null,
  ...NO_COURSE,
  ...NO_AREA,
};

/** @param {Draft} draft */
export function isReady({ attacker, targets, areaAt }) {
  return attacker !== null && (targets.length > 0 || areaAt !== null);
}

/**
 * Whether a special attack is one that was just earned, and is the last attack over again.
 * @param {{terms: Data}} special or a draft
 */
export function isFollowUp({ terms }) {
  return "attack" in terms;
}

/**
 * Whether it is a special attack that is all about where something goes.
 * @param {Draft} draft
 */
export function isThrow(draft) {
  return draft.special !== null && !isFollowUp(draft);
}

/**
 * The attack that someone has just earned, lined up, if there is one.
 * @param {View} view
 * @param {number | null} attacker
 */
export function followUpOf(view, attacker) {
  const earned = attacker !== null && view.status[attacker]?.special_attacks.find(isFollowUp);
  return earned ? withSpecial({ ...NO_DRAFT, attacker }, earned) : null;
}

/**
 * Those of the attacker's group who could make this attack along with it.
 * @param {Draft} draft
 * @param {View} view
 */
export function mayJoin(draft, view) {
  const { attacker, targets, special, proposal, terms, editing, alongWith } = draft;
  const group = combatantIn(view, attacker)?.group;
  const isSpecial = special || proposal || terms.throw || terms.swing || areaOf(draft, view);
  if (isSpecial || targets.length !== 1) return [];
  return view.combatants.filter(
    ({ id, group: theirs }) =>
      id !== attacker &&
      id !== targets[0] &&
      ((editing && alongWith.includes(id)) || (group && theirs === group && !view.status[id].out)),
  );
}

/**
 * The attack's area, if it has one.
 * @param {Draft} draft
 * @param {View} view
 * @returns {{shape: string} | null}
 */
export function areaOf({ attacker, attack, oneOff }, view) {
  return (oneOff ?? combatantIn(view, attacker)?.attacks[attack ?? 0])?.area ?? null;
}

/**
 * Whether a click on the map places the attack's area. With no map, its targets are picked.
 * @param {Draft} draft
 * @param {View} view
 */
export function placesArea(draft, view) {
  return Boolean(areaOf(draft, view) && combatantIn(view, draft.attacker)?.at);
}

/**
 * Spare someone whom the area catches, or add someone whom it does not. Again takes that back.
 * @param {Draft} draft
 * @param {number} id
 * @param {boolean} isCaught whether the preview has them as a target
 * @returns {Draft}
 */
export function toggledInArea(draft, id, isCaught) {
  const { targets, spared } = draft;
  if (spared.includes(id)) return { ...draft, spared: spared.filter((each) => each !== id) };
  if (targets.includes(id)) return { ...draft, targets: targets.filter((each) => each !== id) };
  return isCaught ? { ...draft, spared: [...spared, id] } : { ...draft, targets: [...targets, id] };
}

/**
 * Whether the map gives the line of flight. If not, the GM says what is behind the target.
 * @param {Draft} draft
 * @param {View} view
 */
export function isOnMap({ attacker, targets }, view) {
  return [attacker, ...targets].every((id) => thingIn(view, id)?.at);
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
  if (attacker === null) {
    const { last_attack, special_attacks } = view.status[id];
    const begun = { ...NO_DRAFT, attacker: id, attack: last_attack };
    const inHand = special_attacks.find(({ terms }) => terms.throw);
    return inHand ? withSpecial(begun, inHand) : begun;
  }
  const earned = view.status[attacker]?.special_attacks.filter(isFollowUp);
  const next = isFollowUp(draft) && targets[0] !== id && earned.find(({ target }) => target === id);
  if (next) return withSpecial(draft, next);
  const others = targets.filter((each) => each !== id);
  if (others.length < targets.length)
    return revised({ ...draft, targets: others, ...(!others.length && NO_COURSE) }, view);
  if (also || several || areaOf(draft, view))
    return revised({ ...draft, targets: [...targets, id] }, view);
  return revised({ ...draft, targets: [id], ...NO_COURSE }, view);
}

/**
 * The draft without whatever the fight no longer has, or the panel no longer shows.
 * @param {Draft} draft
 * @param {View} view
 * @returns {Draft}
 */
export function revised(draft, view) {
  const { attack, special, aim, editing } = draft;
  const attacker = combatantIn(view, draft.attacker);
  const isStale = editing && !view.amendable.some(({ version }) => version === editing.version);
  if (!attacker || isStale) return NO_DRAFT;
  const isHeld = (/** @type {number} */ id) => view.props.some((it) => it.id === id && it.held_by);
  const targets = draft.targets.filter((id) => thingIn(view, id) && !isHeld(id));
  const isOffered = (/** @type {SpecialAttack} */ { label, target }) =>
    label === special && (target === null || String(targets) === String(target));
  const hasAttack = special
    ? view.status[attacker.id].special_attacks.some(isOffered)
    : attack === null || attack < attacker.attacks.length;
  const kept = hasAttack ? draft : withAttack(draft, isFollowUp(draft) ? attack : null);
  const next = withVolleyRevised(withAreaRevised({ ...kept, targets }, view), view);
  if (!isOnMap(next, view)) return { ...next, aim: null };
  const who = aim?.combatant ?? aim?.wall;
  const isAimLost = who && (!thingIn(view, who)?.at || targets.includes(who));
  const marks = Object.entries(next.marks).filter(([thing]) => obstacleIndex(thing) === null);
  return {
    ...next,
    aim: isAimLost ? null : next.aim,
    aimed: false,
    direction: next.aim ? "away" : next.direction,
    obstacles: [],
    beyond: {},
    marks: Object.fromEntries(marks),
  };
}

/**
 * A volley has no one line of flight to aim.
 * @param {Draft} draft
 * @param {View} view
 * @returns {Draft}
 */
function withVolleyRevised(draft, view) {
  if (!draft.alongWith.length) return draft;
  const able = mayJoin(draft, view).map(({ id }) => id);
  const alongWith = draft.alongWith.filter((id) => able.includes(id));
  return { ...draft, alongWith, ...(alongWith.length > 0 && NO_AIM) };
}

/**
 * An area that has no place yet is laid on the first target.
 * @param {Draft} draft
 * @param {View} view
 * @returns {Draft}
 */
function withAreaRevised(draft, view) {
  const { areaAt, attacker, targets, editing } = draft;
  if (!placesArea(draft, view))
    return { ...draft, ...NO_AREA, targets: targets.filter((id) => id !== attacker) };
  const at = !areaAt && !editing && thingIn(view, targets[0])?.at;
  if (at) return { ...draft, areaAt: at, targets: targets.slice(1) };
  return { ...draft, spared: draft.spared.filter((id) => thingIn(view, id)) };
}

/**
 * @param {Draft} draft
 * @param {number | null} attack
 * @returns {Draft}
 */
export function withAttack(draft, attack) {
  const choices = draft.oneOff ? {} : draft.choices; // a special attack brings some of its own
  return {
    ...draft,
    attack,
    oneOff: null,
    special: null,
    terms: {},
    option: null,
    choices,
    ...NO_AIM,
  };
}

/**
 * @param {Draft} draft
 * @param {SpecialAttack} special
 * @returns {Draft}
 */
export function withSpecial(
  { attacker, proposal, targets },
  { label, target, one_off, choices, terms },
) {
  const special = {
    targets: target === null ? targets.slice(0, 1) : [target],
    oneOff: one_off,
    attack: terms.attack ?? null,
    special: label,
    terms,
    choices,
  };
  return { ...NO_DRAFT, attacker, proposal, ...special };
}

/**
 * Aim at something, or up, or down. Each takes the place of the others.
 * @param {Draft} draft
 * @param {Partial<typeof NO_AIM>} aim
 * @returns {Draft}
 */
export function withAim(draft, aim) {
  return { ...draft, ...NO_AIM, ...aim };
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
  return { ...draft, obstacles: replaced(obstacles, index, { ...obstacles[index], ...values }) };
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
  const obstacles = replaced(draft.obstacles, index);
  return { ...draft, obstacles, marks: Object.fromEntries(marks) };
}

/**
 * A hit that was played, set up again as it was.
 * @param {{version: number, action: Data}} editing
 * @param {View} view
 * @returns {Draft}
 */
export function reopened(editing, view) {
  return revised({ ...draftOf(editing.action, view), editing }, view);
}

/**
 * A player's attack, set up for the GM to approve or change.
 * @param {ProposalView} proposal
 * @param {View} view
 * @returns {Draft}
 */
export function proposed({ id, action }, view) {
  const draft = draftOf(action, view);
  const special = view.status[action.attacker]?.special_attacks.find(
    ({ target, one_off, terms }) =>
      (target === null || target === draft.targets[0]) &&
      Object.entries(terms).every(([name, value]) => action[name] === value) &&
      JSON.stringify(one_off) === JSON.stringify(draft.oneOff),
  );
  const named = special && { special: special.label, terms: special.terms };
  return revised({ ...draft, ...named, proposal: id }, view);
}

/**
 * @param {Data} action an attack
 * @param {View} view
 */
function draftOf(action, view) {
  const { attacker, attack = null, tweaks = {}, aim = null, marks = [] } = action;
  const { one_off = null, area_at = null, spare = [] } = action;
  const { aimed = false, direction = "away", ...choices } = action.choices ?? {};
  /** @type {Data[]} the server finds afresh whom an area catches */
  const targets = action.targets.filter((/** @type {Data} */ { in_area }) => !in_area);
  const attacks = combatantIn(view, attacker)?.attacks ?? [];
  const named = attacks.findIndex((/** @type {Data} */ { name }) => name === attack);
  /** @type {Draft} */
  let draft = {
    ...NO_DRAFT,
    attacker,
    alongWith: targets.flatMap(({ by }) => (by && by !== attacker ? by : [])),
    targets: [...new Set(targets.map(({ who }) => who))],
    struckAt: targets.find(({ at }) => at)?.at ?? null,
    terms: action.throw ? { throw: action.throw } : action.swing ? { swing: action.swing } : {},
    areaAt: area_at,
    spared: spare,
    oneOff: one_off,
    attack: typeof attack === "string" ? Math.max(named, 0) : attack,
    obstacles: targets[0]?.obstacles ?? [],
    beyond: beyondOf(targets[0]?.ground ?? []),
    choices,
    tweaks,
    aim,
    aimed,
    direction,
  };
  for (const { things, ...said } of marks) draft = withMark(draft, things, said);
  return draft;
}

/**
 * The index of the option in force: the GM's, or else the server's.
 * @param {Pick<Draft, "option">} draft
 * @param {Preview} preview
 */
export function chosenIndex({ option }, { options, suggested }) {
  return Math.min(option ?? suggested, options.length - 1);
}

/**
 * The attack action: to preview, or with an option of that preview, to play.
 * @param {Draft} draft
 * @param {Way} [option]
 */
export function attackOf(draft, option) {
  const { attacker, attack, oneOff, tweaks, obstacles, aimed, aim, direction, struckAt } = draft;
  const ground = groundOf(draft.beyond);
  /** @type {Data[]} an edited hit keeps what was chosen for each target after the dice */
  const played = draft.editing?.action.targets ?? [];
  const volley = draft.alongWith.length ? [attacker, ...draft.alongWith] : [null];
  const targets = draft.targets.flatMap((who) =>
    volley.map((by) => {
      const was = played.find((each) => each.who === who && (each.by ?? null) === by);
      const { choices = {}, catcher = null } = was ?? {};
      const more = { ...(by && { by }), ...(struckAt && { at: struckAt }) };
      return { who, obstacles, ground, choices, catcher, ...more };
    }),
  );
  return {
    do: "attack",
    attacker,
    targets,
    attack,
    one_off: oneOff,
    ...draft.terms,
    area_at: draft.areaAt,
    spare: draft.spared,
    tweaks,
    choices: {
      ...draft.choices,
      ...(aimed && { aimed }),
      ...(direction !== "away" && { direction }),
      ...option?.choices,
    },
    aim: !option || option.choices.aimed ? aim : null,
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
