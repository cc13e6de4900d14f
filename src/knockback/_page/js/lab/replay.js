// Stepping through a simulated fight. Each step is a redo, so it is shown as a live one is.

/** @import { LiveFight } from "../server/live-fight.js" */

import { button, heading, row, smallButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";

const BLOW_MS = 2600;
const STEP_MS = 350;

export class ReplayPanel {
  /** @type {{toNextBlow: boolean} | null} */
  #playing = null;

  /** @param {LiveFight} fight */
  constructor(fight) {
    this.fight = fight;
  }

  pause() {
    this.#playing = null;
  }

  draw() {
    const { replay } = this.fight.view;
    if (!replay || this.fight.isTakenOver) return null;
    const { step, steps } = replay;
    const disabled = step === steps;
    // Unlike a button(), each click of a double click counts.
    const stepper = (/** @type {string} */ label, /** @type {string} */ way, props = {}) =>
      h("button", { key: label, type: "button", onclick: () => this.#step(way), ...props }, label);
    const isPlaying = this.#playing?.toNextBlow === false;
    return h(
      "section",
      { class: "panel replay", "aria-label": "Simulated fight" },
      heading("A simulated fight", h("b", {}, disabled ? "The end" : `Step ${step} of ${steps}`)),
      row(
        stepper("Back", "undo", { disabled: step === 0 }),
        stepper("Next step", "redo", { disabled, class: "primary" }),
        button("Next hit", () => void this.#play(true), { disabled }),
        button(
          isPlaying ? "Pause" : "Play",
          () => void (isPlaying ? this.pause() : this.#play(false)),
          { key: "play", disabled },
        ),
      ),
      h(
        "div",
        { class: "row own" },
        h("small", {}, "Or play on by hand from here."),
        smallButton("Take over", () => this.#takeOver()),
      ),
    );
  }

  #takeOver() {
    this.pause();
    this.fight.isTakenOver = true;
  }

  /** @param {string} way */
  #step(way) {
    this.pause();
    return this.fight.act({ do: way });
  }

  /** @param {boolean} toNextBlow */
  async #play(toNextBlow) {
    const { fight } = this;
    const playing = { toNextBlow };
    const hasMore = () => fight.view.replay && fight.view.can_redo;
    this.#playing = playing;
    while (this.#playing === playing && hasMore() && (await fight.act({ do: "redo" }))) {
      const isBlow = Boolean(fight.view.log.at(-1)?.entry.blows?.length);
      if (toNextBlow && isBlow) break;
      if (!toNextBlow)
        await new Promise((resolve) => setTimeout(resolve, isBlow ? BLOW_MS : STEP_MS));
    }
    if (this.#playing === playing) this.pause();
    redraw();
  }
}
