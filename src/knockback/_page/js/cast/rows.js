// The combatants in turn order, as both screens list them.

/** @import { Sheet, Status, View } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */

import { emblem } from "../map/tokens.js";
import { portraitOf } from "../picture/portraits.js";
import { bullets, fold } from "../ui/controls.js";
import { classes, h, svg } from "../ui/dom.js";

/**
 * A combatant's face, name and health.
 * @param {View} view
 * @param {Sheet} combatant
 * @param {Child} first before its own notes
 * @param {string} actions what it has done in this turn
 */
export function nameplate(view, combatant, first = null, actions = "") {
  const { camp, health, counters, off_map, away } = view.status[combatant.id];
  const notes = [
    turnNote(view, [combatant]),
    actions,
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
 * Where one combatant, or a group, stands in the round.
 * @param {View} view
 * @param {Sheet[]} members
 */
export function turnNote({ turns }, members) {
  if (hasAny(turns.up, members)) return "up now";
  if (hasAny(turns.delaying, members)) return "waiting";
  return members.every(({ bystander }) => bystander) && "bystander";
}

/**
 * @param {number[]} ids
 * @param {Sheet[]} members
 */
export function hasAny(ids, members) {
  return members.some(({ id }) => ids.includes(id));
}

/**
 * The total, struck out once this round's turn is over. The players' view has neither.
 * @param {View} view
 * @param {Sheet[]} members
 */
export function initiativeOf({ turns }, members) {
  const { totals = {}, acted = [], up, delaying } = turns;
  const isOver = hasAny(acted, members) && !hasAny([...up, ...delaying], members);
  const title = isOver ? "Initiative. Has had this round's turn." : "Initiative";
  return h("data", { title, class: isOver && "acted" }, totals[members[0].id]);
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
  const kind = classes(status[id].out && "out", isMember && "member");
  return listRow(id, kind, !isMember && turns.up.includes(id), content);
}

/**
 * @param {number | string} key a combatant's id, or a group's name
 * @param {string} kind its classes
 * @param {boolean} isUp
 * @param {Child} content
 */
export function listRow(key, kind, isUp, content) {
  const who = typeof key === "number" && key;
  const props = {
    key,
    "data-who": who,
    class: classes(isUp && "up", kind),
    "aria-current": isUp && "true",
  };
  return h("li", props, content, isUp && h("i", { hidden: true, appear: scrollToRow }));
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

/** @param {{other_traits: string[]}} sheet */
export function otherTraits({ other_traits }) {
  return other_traits.length > 0 && fold("Other traits", bullets(other_traits));
}
