// The list of combatants, in which a group is one row that unfolds into its members.

/** @import { Sheet, View } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */

import { portraitOf } from "../picture/portraits.js";
import { button } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { inGroups, inTurnOrder } from "./order.js";
import { castRow, plate } from "./rows.js";

/** @type {Set<string>} by fight and name */
const unfolded = new Set();

/**
 * @param {View} view
 * @param {(combatant: Sheet) => Child} content of a combatant's row
 * @param {(combatant: Sheet) => boolean} isInPlay and so shown while its group is folded
 */
export function castList(view, content, isInPlay) {
  const rows = inGroups(inTurnOrder(view)).flatMap((members) =>
    members.length > 1
      ? groupRows(view, members, content, isInPlay)
      : castRow(view, members[0], content(members[0])),
  );
  return h("ul", { class: "cast scroll" }, rows);
}

/**
 * @param {View} view
 * @param {Sheet[]} members
 * @param {(combatant: Sheet) => Child} content
 * @param {(combatant: Sheet) => boolean} isInPlay
 */
function groupRows(view, members, content, isInPlay) {
  const [{ id, group }] = members;
  const key = `${view.id} ${group}`;
  const isOpen = unfolded.has(key);
  const statuses = members.map((each) => view.status[each.id]);
  const left = statuses.filter(({ out }) => !out);
  const chips = left.flatMap((status) => status.chips.map(({ short }) => short));
  const notes = [
    left.length < members.length ? `${left.length} of ${members.length} left` : `× ${left.length}`,
    ...[...new Set(chips)].map((chip) => `${chips.filter((each) => each === chip).length} ${chip}`),
  ];
  const heading = button(
    [
      plate(String(group), statuses[0].camp, notes.join(" · "), portraitOf(members[0], view)),
      h("data", { title: "Initiative" }, view.turns.totals?.[id]),
    ],
    () => unfolded.delete(key) || unfolded.add(key),
    { class: "nameplate", "aria-expanded": String(isOpen) },
  );
  return [
    h("li", { key, class: classes("group", !left.length && "out") }, heading),
    ...members
      .filter((each) => isOpen || isInPlay(each))
      .map((each) => castRow(view, each, content(each), true)),
  ];
}
