// The list of combatants, in which a group is one row that unfolds into its members.

/** @import { Sheet, View } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */

import { portraitOf } from "../picture/portraits.js";
import { button } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { inGroups, inTurnOrder } from "./order.js";
import { castRow, hasAny, initiativeOf, listRow, plate, turnNote } from "./rows.js";

/** @type {Set<string>} by fight and name */
const unfolded = new Set();

/**
 * @param {View} view
 * @param {(combatant: Sheet, isMember?: boolean) => Child} content of a combatant's row
 * @param {(combatant: Sheet) => boolean} isInPlay and so shown while its group is folded
 * @param {(members: Sheet[]) => Child} forGroup under a group's heading
 */
export function castList(view, content, isInPlay, forGroup = () => null) {
  const rows = inGroups(inTurnOrder(view)).flatMap((members) =>
    members.length > 1
      ? groupRows(view, members, content, isInPlay, forGroup(members))
      : castRow(view, members[0], content(members[0])),
  );
  return h("ul", { class: "cast scroll" }, rows);
}

/**
 * @param {View} view
 * @param {Sheet[]} members
 * @param {(combatant: Sheet, isMember?: boolean) => Child} content
 * @param {(combatant: Sheet) => boolean} isInPlay
 * @param {Child} under its heading
 */
function groupRows(view, members, content, isInPlay, under) {
  const [{ group }] = members;
  const key = `${view.id} ${group}`;
  const isOpen = unfolded.has(key);
  const statuses = members.map((each) => view.status[each.id]);
  const left = statuses.filter(({ out }) => !out);
  const chips = left.flatMap((status) => [...new Set(status.chips.map(({ short }) => short))]);
  const notes = [
    turnNote(view, members),
    left.length < members.length ? `${left.length} of ${members.length} left` : `× ${left.length}`,
    ...[...new Set(chips)].map((chip) => `${chips.filter((each) => each === chip).length} ${chip}`),
  ];
  const head = button(
    [
      plate(
        String(group),
        statuses[0].camp,
        notes.filter(Boolean).join(" · "),
        portraitOf(members[0], view),
      ),
      initiativeOf(view, members),
    ],
    () => unfolded.delete(key) || unfolded.add(key),
    { class: "nameplate", "aria-expanded": String(isOpen) },
  );
  return [
    listRow(key, classes("group", !left.length && "out"), hasAny(view.turns.up, members), [
      head,
      under,
    ]),
    ...members
      .filter((each) => isOpen || isInPlay(each))
      .map((each) => castRow(view, each, content(each, true), true)),
  ];
}
