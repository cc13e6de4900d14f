// The action that waits for real dice. It is drawn from the view, so it outlives a reload.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Data, Pending } from "../types.js" */

import { button, cross } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { formElement } from "../ui/form.js";
import { Questions } from "./questions.js";

export class PendingPanel {
  #questions = new Questions((answer) => this.#send(answer));

  /** @param {LiveFight} fight */
  constructor(fight) {
    this.fight = fight;
    fight.listeners.push(({ pending }, before) => {
      if (pending?.id !== before.pending?.id) this.#questions.forget();
    });
  }

  /** @param {Data} answer */
  #send(answer) {
    return this.fight.act({ do: "answer", to: this.fight.view.pending?.id, ...answer });
  }

  /** @param {Pending} pending */
  draw({ title, problem, steps, questions }) {
    const cancel = () => this.#send({ cancel: true });
    const finish = !problem && !questions.length && h("button", { class: "primary" }, "Finish");
    const appear = (/** @type {Element} */ panel) => panel.scrollIntoView({ block: "nearest" });
    return formElement(
      { key: "pending", class: "panel task dice", "aria-label": "Real dice", appear },
      () => this.#questions.answer(questions),
      h("header", {}, h("h2", {}, title), cross("Cancel these dice", cancel)),
      h(
        "div",
        { class: "scroll" },
        steps.length > 0 && h("p", { class: "so-far" }, steps.at(-1)?.text),
        problem && h("p", { class: "problem", role: "alert" }, problem),
        this.#questions.list(questions),
      ),
      h("footer", {}, this.#questions.buttons(questions), finish, button("Cancel", cancel)),
    );
  }
}
