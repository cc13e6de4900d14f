// Sending the players' story to a Discord channel.

/** @import { Discord } from "../types.js" */

import { call } from "../server/api.js";
import { Lookup } from "../server/lookup.js";
import { button, hint, problem, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";
import { attempt } from "../ui/toast.js";
import { addressBox } from "./address-box.js";

const HOW =
  "In the channel's settings, open Integrations, then Webhooks, and press Copy Webhook URL. What the players' screen tells is posted there, even while this page is closed.";

export class DiscordFold {
  /** @type {Lookup<Discord>} */
  #state = new Lookup(() => call("GET", "/discord"), redraw);
  #looks = 0;
  #box = addressBox("Webhook address", "https://discord.com/api/webhooks/…", "Post there", (url) =>
    this.#send("POST", { url }),
  );

  /** @param {boolean} isUrgent it had stopped, so it comes first, and open */
  constructor(isUrgent) {
    this.isUrgent = isUrgent;
    this.look();
  }

  look() {
    this.#state.ask(this.#looks++);
  }

  draw() {
    const appear = (/** @type {HTMLDetailsElement} */ fold) => (fold.open = this.isUrgent);
    return h(
      "details",
      { key: "discord", class: "fold", appear },
      h("summary", {}, "The story in Discord"),
      this.#content(),
    );
  }

  #content() {
    const { answer, refusal } = this.#state;
    const stop = button("Stop posting", () => attempt(() => this.#send("DELETE")));
    const alert = problem(refusal?.message ?? answer?.problem);
    if (refusal || !answer) return refusal && [alert, stop];
    const { connected, lines_waiting: waiting, remark } = answer;
    if (!connected) return [alert || hint(HOW), this.#box(), alert && stop];
    const backlog = `${waiting} ${waiting === 1 ? "line waits" : "lines wait"} to be posted.`;
    const words = [waiting ? backlog : "The story of the fight on the table is posted.", remark];
    return [
      alert || h("p", { role: "status" }, words.join(" ")),
      row(alert && button("Try again", () => attempt(() => this.#send("POST", {}))), stop),
    ];
  }

  /**
   * @param {"POST" | "DELETE"} method
   * @param {{url?: string}} [body]
   */
  async #send(method, body) {
    this.#state.answer = await call(method, "/discord", { body });
    this.look();
  }
}
