// The combatants in turn order, as both screens list them.

/** @import { Sheet, Status, View } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */

import { emblem } from "../map/tokens.js";
import { portraitOf } from "../picture/portraits.js";
import { classes, h, svg } from "../ui/dom.js";

/**
 * A combatant's face, name and health.
 * @param {View} view
 * @param {Sheet} combatant
 * @param {Child} first before its own notes
 */
export function nameplate(view, combatant, first = null) {
  const { camp, health, counters, off_map, away } = view.status[combatant.id];
  const notes = [
    view.turns.current === combatant.id && "up now",
    !counters?.length && health,
    off_map,
    away,
    combatant.hidden && "hidden",
  ];
  return plate(
    combatant.name,
    camp,
    [first, notes.filter(Boolean).join(" · ")],
    portraitOf(combatant, view),
  );
}

/**
 * @param {string} name
 * @param {Status["camp"]} camp
 * @param {Child} notes
 * @param {string | null} [portrait]
 */
export function plate(name, camp, notes, portrait) {
  return [
    svg("svg", { viewBox: "-3 -3 6 6", "aria-hidden": "true" }, emblem(name, camp, portrait)),
    h("span", {}, h("b", {}, name), h("small", {}, notes)),
  ];
}

/**
 * @param {View} view
 * @param {Sheet} combatant
 * @param {Child} content
 */
export function castRow({ turns, status }, { id }, content, isMember = false) {
  const isUp = turns.current === id;
  const props = {
    key: id,
    "data-who": id,
    class: classes(isUp && "up", status[id].out && "out", isMember && "member"),
    "aria-current": isUp && "true",
  };
  return h("li", props, content, isUp && h("i", { class: "turn", appear: scrollToRow }));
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
