// Aiming without dragging the arrow: at something, or up, or down.

/** @import { Direction } from "./draft.js" */
/** @import { Setup } from "./setup.js" */

import { spokenLength } from "../map/lengths.js";
import { distance } from "../map/shapes.js";
import { nearest } from "../props/wielding.js";
import { menuField, tick, toggleButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised, named } from "../ui/fields.js";
import { isOnMap, withAim } from "./draft.js";
import { called, thingIn } from "./things.js";

/** @type {Direction[]} */
const UPRIGHT = ["up", "down"];
const MOST_PROPS = 12; // any other is aimed at by a click on it

/** @param {Setup} setup */
export function aimControls(setup) {
  const { aim, aimed, direction } = setup.draft;
  const cost = setup.preview.answer?.aim_cost;
  if (!cost && !aim && !aimed && direction === "away") return null;
  const keys = UPRIGHT.map((each) =>
    toggleButton(capitalised(each), each === direction, () =>
      setup.change((old) => withAim(old, { direction: each === direction ? "away" : each })),
    ),
  );
  return h(
    "div",
    { class: "row aim" },
    levelAim(setup, cost ? ` (${cost})` : ""),
    named(setup.fight.game.choices, "direction").length > 0 && keys,
  );
}

/**
 * @param {Setup} setup
 * @param {string} price
 */
function levelAim(setup, price) {
  const { draft, fight } = setup;
  const { aim, attacker, targets, direction } = draft;
  if (!isOnMap(draft, fight.view)) {
    const set = (/** @type {boolean} */ aimed) => setup.change((old) => withAim(old, { aimed }));
    return h("label", { key: "aimed" }, tick(draft.aimed, set), `Aimed${price}`);
  }
  const others = fight.view.combatants.filter(
    ({ id, at }) => at && id !== attacker && !targets.includes(id),
  );
  const from = thingIn(fight.view, targets[0])?.at;
  const props = from
    ? nearest(fight.view.props, from)
        .filter(
          ({ id }, rank) => (rank < MOST_PROPS || id === aim?.combatant) && !targets.includes(id),
        )
        .map((prop) => [
          String(prop.id),
          `${capitalised(called(prop))}, ${spokenLength(Math.round(distance(prop.at, from)), fight.view.units)}`,
        ])
    : [];
  const options = [
    ["", `Straight ${direction}`],
    ...(aim && !aim.combatant ? [["arrow", "Where the arrow points"]] : []),
    ...others.map(({ id, name }) => [String(id), name]),
    ...props,
  ];
  const choose = (/** @type {string} */ value) =>
    value === "arrow" ||
    setup.change((old) => withAim(old, { aim: value ? { combatant: Number(value) } : null }));
  return menuField(`Aim at${price}`, options, aim ? String(aim.combatant ?? "arrow") : "", choose);
}
