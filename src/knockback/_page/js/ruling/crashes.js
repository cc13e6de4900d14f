// What a throw strikes, with the GM's say over each thing.

/** @import { Data, GameEntry, LoggedImpact } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */

import { tick } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised, ownField } from "../ui/fields.js";
import { box } from "../ui/form.js";

const DEBRIS = ownField("debris", "Debris", "dice");

/**
 * @typedef {object} Marking
 * @property {(things: string[], said: Data) => unknown} mark
 * @property {(thing: string) => Child} [blame] what is wrong with its debris
 * @property {boolean} [onLeaving] debris is marked when its box is left, not at each key
 */

/**
 * @param {LoggedImpact[]} crashes
 * @param {GameEntry} game
 * @param {Marking} marking
 */
export function crashList(crashes, game, { mark, blame, onLeaving }) {
  const items = crashes.map(({ label, rank, broke, things, gives_way, debris }) => {
    const fate = [rank !== null && `Damage ${rank}`, broke ? "goes through" : "stops here"];
    const yields = tick(gives_way, (on) => mark(things, { gives_way: on }), {
      "aria-label": `${capitalised(label)} gives way`,
    });
    const dice = box(DEBRIS, debris, (typed) => mark(things, { debris: typed }), {
      onLeaving,
      placeholder: "debris",
      "aria-label": `Debris damage to ${label}`,
    });
    return h(
      "li",
      { key: things[0], class: broke ? "row broke" : "row" },
      h(
        "span",
        {},
        h("b", {}, capitalised(label)),
        h("small", {}, fate.filter(Boolean).join(", ")),
      ),
      things.length > 0 && game.features.includes("debris") && dice,
      things.length > 0 && h("label", {}, yields, "gives way"),
      blame?.(things[0]),
    );
  });
  return crashes.length > 0 && h("ul", { class: "crashes" }, items);
}
