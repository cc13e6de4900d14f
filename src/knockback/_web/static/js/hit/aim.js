// Aiming without dragging the arrow.

/** @import { LineUp } from "./line-up.js" */

import { labelled, menu, tick } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { isOnMap } from "./draft.js";

/** @param {LineUp} lineUp */
export function aimControl(lineUp) {
  const { draft, fight } = lineUp;
  const { aim, attacker, targets } = draft;
  const cost = lineUp.preview.answer?.aim_cost;
  if (!cost && !aim && !draft.aimed) return null;
  const priced = (/** @type {string} */ label) => (cost ? `${label} (${cost})` : label);
  if (!isOnMap(draft, fight.view)) {
    const set = (/** @type {boolean} */ aimed) => lineUp.change((old) => ({ ...old, aimed }));
    return h("label", { key: "aimed" }, tick(draft.aimed, set), priced("Aimed"));
  }
  const others = fight.view.combatants.filter(
    ({ id, at }) => at && id !== attacker && !targets.includes(id),
  );
  const options = [
    ["", "Straight away"],
    ...(aim && !aim.combatant ? [["arrow", "Where the arrow points"]] : []),
    ...others.map(({ id, name }) => [String(id), name]),
  ];
  const choose = (/** @type {string} */ value) =>
    value === "arrow" ||
    lineUp.change((old) => ({ ...old, aim: value ? { combatant: Number(value) } : null }));
  return labelled(
    priced("Aim at"),
    menu(options, aim ? String(aim.combatant ?? "arrow") : "", choose),
  );
}
