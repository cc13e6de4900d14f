// Taking a seat: one tap on a hero.

/** @import { Lobby } from "../types.js" */

import { plate } from "../cast/rows.js";
import { call } from "../server/api.js";
import { button, cross, heading, scrolling } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/toast.js";

export class JoinPanel {
  /** A wide screen that nobody touches is most likely a TV. */
  #isFolded = matchMedia("(width >= 1000px) and (not (pointer: coarse))").matches;

  /** @param {() => void} onJoin */
  constructor(onJoin) {
    this.onJoin = onJoin;
  }

  /** @param {Lobby["heroes"]} heroes */
  draw(heroes) {
    if (heroes.every(({ taken }) => taken) && (this.#isFolded || !heroes.length)) return null;
    if (this.#isFolded) return button("Take a seat", () => (this.#isFolded = false));
    if (heroes.every(({ taken }) => taken))
      return h("p", { class: "panel full" }, "Every seat is taken. The GM can free one.");
    const join = async (/** @type {number} */ who) => {
      if (await attempt(() => call("POST", "/seats", { body: { who } }))) this.onJoin();
    };
    const keys = heroes.map(({ who, name, taken }) =>
      button(plate(name ?? "", "hero", taken && "taken"), () => join(who), {
        key: who,
        class: "figure abreast",
        disabled: taken,
        "aria-label": `Play ${name}`,
      }),
    );
    return h(
      "section",
      { key: "join", class: "panel task", "aria-label": "Seats" },
      heading(
        "Who are you?",
        cross("Just watch", () => (this.#isFolded = true)),
      ),
      scrolling(h("div", { class: "figures" }, keys)),
    );
  }
}
