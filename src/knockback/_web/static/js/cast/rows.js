// The combatants in turn order, as both screens list them.

/** @import { Combatant, View } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */

import { emblem } from "../map/tokens.js";
import { classes, h, svg } from "../ui/dom.js";

/**
 * A combatant's face, name and health.
 * @param {View} view
 * @param {Combatant} combatant
 * @param {string} part in the hit that is being lined up
 */
export function nameplate(view, combatant, part = "") {
  const { camp, health, off_map } = view.status[combatant.id];
  const notes = [
    view.turns.current === combatant.id && "up now",
    health,
    off_map,
    combatant.hidden && "hidden",
  ];
  return [
    svg("svg", { viewBox: "-3 -3 6 6", "aria-hidden": "true" }, emblem(combatant.name, camp)),
    h(
      "span",
      {},
      h("b", {}, combatant.name),
      h("small", {}, part && h("em", {}, part), notes.filter(Boolean).join(" · ")),
    ),
  ];
}

/**
 * @param {View} view
 * @param {(combatant: Combatant) => Child} content of each row
 */
export function castList({ combatants, turns, status }, content) {
  const ordered = combatants.toSorted(
    (a, b) => turns.order.indexOf(a.id) - turns.order.indexOf(b.id),
  );
  const rows = ordered.map((combatant) => {
    const isUp = turns.current === combatant.id;
    const props = {
      key: combatant.id,
      class: classes(isUp && "up", status[combatant.id].out && "out"),
      "aria-current": isUp && "true",
    };
    const marker = isUp && h("i", { class: "turn", appear: scrollToRow });
    return h("li", props, content(combatant), marker);
  });
  return h("ul", { class: "cast scroll" }, rows);
}

/**
 * Bring whoever is up into view, without moving the page itself.
 * @param {Element} marker
 */
function scrollToRow(marker) {
  const [list, row] = [".cast", "li"].map((part) => marker.closest(part));
  if (!list || !row) return;
  const [outer, inner] = [list, row].map((each) => each.getBoundingClientRect());
  if (inner.top < outer.top || inner.bottom > outer.bottom) list.scrollBy(0, inner.top - outer.top);
}
