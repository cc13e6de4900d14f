// Props and walls in a hit: what a click on one means, lifting, and the reach of a throw.

/** @import { Setup } from "../hit/setup.js" */
/** @import { Stage } from "../map/stage.js" */
/** @import { Data, Point, Prop } from "../types.js" */

import { picked, withAim } from "../hit/draft.js";
import { called, isStanding, thingIn } from "../hit/things.js";
import { spokenLength } from "../map/lengths.js";
import { distance, placedAt } from "../map/shapes.js";
import { button } from "../ui/controls.js";
import { svg } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

/** @typedef {(manoeuvre: Data) => unknown} Act does it as the attacker */

const LABEL_BELOW_FT = 7;

/**
 * Those that stand nearest first.
 * @param {Prop[]} props
 * @param {Point} point
 */
export function nearest(props, point) {
  return props.filter(isStanding).sort((a, b) => distance(a.at, point) - distance(b.at, point));
}

/**
 * Whether a click on a wall would make it the target. Once someone is, a door opens as usual.
 * @param {Setup} setup
 */
export function mayStrike({ draft: { attacker, targets, areaAt }, fight }) {
  const isForSomeone = areaAt || targets.some((id) => fight.combatant(id));
  return fight.game.hits_props && attacker !== null && !isForSomeone;
}

/**
 * @param {Setup} setup
 * @param {number} id
 * @param {Point | null} struckAt
 */
export function strikeWall(setup, id, struckAt) {
  setup.change((draft) => ({ ...picked(draft, setup.fight.view, id), struckAt }));
}

/**
 * With someone as the target, a click on a prop sends them into it, and another takes that back.
 * @param {Setup} setup
 * @param {number} id
 * @returns {boolean} whether it did either
 */
export function aimedAt(setup, id) {
  const { draft, fight, preview } = setup;
  const { targets, several, aim } = draft;
  const canAim = preview.answer ? preview.answer.aim_cost : fight.game.hits_props;
  if (!canAim || several || !targets.some((each) => fight.combatant(each)?.at)) return false;
  setup.change((old) => withAim(old, { aim: aim?.combatant === id ? null : { combatant: id } }));
  return true;
}

/**
 * For a prop that cannot be made a target.
 * @param {Setup} setup
 * @param {Prop} prop
 * @param {Act} act
 */
export function offerLift({ fight }, prop, act) {
  for (const name of liftsIn(fight.game)) {
    const label = fight.game.manoeuvres[name];
    toast(`${label} ${called(prop)}?`, { label, run: () => act({ name, target: prop.id }) });
  }
}

/**
 * What can be done to a prop that is the one target, in place of the attack.
 * @param {Setup} setup
 * @param {Act} act
 */
export function liftButtons({ draft: { targets, special, editing, proposal }, fight }, act) {
  const thing = targets.length === 1 ? thingIn(fight.view, targets[0]) : undefined;
  if (thing?.sort !== "prop" || special || editing || proposal) return null;
  return liftsIn(fight.game).map((name) =>
    button(`${fight.game.manoeuvres[name]} ${thing.name}`, () => act({ name, target: thing.id }), {
      class: "primary",
    }),
  );
}

/** @param {Setup["fight"]["game"]} game */
function liftsIn({ targets }) {
  return Object.keys(targets).filter((name) => targets[name] === "prop");
}

/**
 * How far the throw that is being set up carries.
 * @param {Stage} stage
 * @param {Setup} setup
 */
export function throwReach({ camera }, { draft, fight }) {
  const { at, id = 0 } = fight.combatant(draft.attacker) ?? {};
  const special = fight.view.status[id]?.special_attacks.find((it) => it.label === draft.special);
  const r = special?.range_ft;
  if (!at || !r) return null;
  const isInSight = r > LABEL_BELOW_FT && camera.sees([at[0], at[1] + r]);
  const words = `reach ${spokenLength(r, fight.view.units)}`;
  const { width, height } = camera.box;
  // A ring of miles is slow to dash, and no more to be seen than one just off the screen.
  const drawn = Math.min(r, distance(at, camera.centre) + width + height);
  return svg(
    "g",
    { class: "throw-reach", transform: placedAt(at) },
    svg("circle", { r: drawn }),
    svg("text", { class: "label", y: isInSight ? r : LABEL_BELOW_FT }, words),
  );
}
