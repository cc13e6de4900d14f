// Several of a group attack one target, as one action.

/** @import { LineUp } from "./line-up.js" */

import { tickBox, toggleButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { mayJoin } from "./draft.js";

/**
 * The tick takes all who have their action left, and then each can be left out or brought in.
 * @param {LineUp} lineUp
 */
export function volleyControls(lineUp) {
  const { draft, fight } = lineUp;
  const { view } = fight;
  const { alongWith } = draft;
  const mates = mayJoin(draft, view);
  if (!mates.length) return null;
  const set = (/** @type {number[]} */ ids) => lineUp.set({ alongWith: ids });
  const all = mates.map(({ id }) => id);
  const fresh = all.filter((id) => !view.turns.spent[id]?.includes("standard"));
  const keys = mates.map(({ id, name }) => {
    const isIn = alongWith.includes(id);
    const toggle = () => set(isIn ? alongWith.filter((each) => each !== id) : [...alongWith, id]);
    return toggleButton(name, isIn, toggle, { key: id, class: "small" });
  });
  const isOn = alongWith.length > 0;
  return h(
    "div",
    { class: "row volley", role: "group", "aria-label": "Volley" },
    tickBox("With the rest of the group", isOn, (on) =>
      set(on ? (fresh.length ? fresh : all) : []),
    ),
    isOn && [keys, h("small", {}, "Each rolls in turn. The odds are for the first alone.")],
  );
}
