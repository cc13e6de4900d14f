// The action that waits for dice. It is drawn from the view, so it outlives a reload.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Data, PendingView } from "../types.js" */
/** @import { Question } from "./faces.js" */

import { presence } from "../hosting/share.js";
import { button, cross, heading, problem, row, scrolling, smallButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { formElement } from "../ui/form.js";
import { isDie, Questions } from "./questions.js";

export class PendingPanel {
  #questions = new Questions((answer) => this.#send(answer));
  /** @type {Set<string>} the players' questions that the GM has taken on, by key */
  #taken = new Set();

  /** @param {LiveFight} fight */
  constructor(fight) {
    this.fight = fight;
    fight.listeners.push(({ pending }, before) => {
      const isSame = pending?.id === before.pending?.id;
      // A die that Undo takes back is asked for afresh.
      this.#questions.forget(isSame ? pending?.questions : []);
      if (!isSame) this.#taken.clear();
    });
  }

  /** @param {Data} answer */
  #send(answer) {
    return this.fight.act({ do: "answer", to: this.fight.view.pending?.id, ...answer });
  }

  /** @param {PendingView} pending */
  draw({ title, problem: why, steps, questions }) {
    const cancel = () => this.#send({ cancel: true });
    const finish = !why && !questions.length && h("button", { class: "primary" }, "Finish");
    const appear = (/** @type {Element} */ panel) => panel.scrollIntoView({ block: "nearest" });
    const own = questions.filter(
      ({ key, combatant }) => this.#taken.has(key) || !this.fight.hosting.seatOf(combatant),
    );
    return formElement(
      {
        key: "pending",
        class: "panel task dice",
        "aria-label": "Real dice",
        appear,
        onsubmit: () => this.#questions.answer(own),
      },
      heading(title, cross("Cancel these dice", cancel)),
      scrolling(
        steps.length > 0 && h("p", { class: "so-far" }, steps.at(-1)?.text),
        problem(why),
        this.#questions.list(own),
        questions.filter((each) => !own.includes(each)).map((each) => this.#awaited(each)),
      ),
      h("footer", {}, this.#questions.buttons(own, questions), finish, button("Cancel", cancel)),
    );
  }

  /**
   * Every die that the hit asks of one player, now or as it goes on. Their choices stay theirs.
   * @param {number | null} who
   */
  async #rollAllOf(who) {
    const { id } = this.fight.view.pending ?? {};
    for (let asked = ""; this.fight.view.pending?.id === id; ) {
      const dice = this.fight.view.pending?.questions.filter(
        (each) => each.combatant === who && isDie(each),
      );
      const roll = dice?.map(({ key }) => key) ?? [];
      // The same keys again: the view is behind the answer.
      if (!roll.length || String(roll) === asked || !(await this.#send({ roll }))) return;
      asked = String(roll);
    }
  }

  /** @param {Question} question that a seat is being asked */
  #awaited(question) {
    const { key, prompt, combatant = null, shown = null } = question;
    const seat = this.fight.hosting.seatOf(combatant);
    const name = this.fight.combatant(combatant)?.name;
    const small = (/** @type {string} */ label, /** @type {() => unknown} */ onPress) =>
      smallButton(label, onPress, `${label} for ${name}`);
    return h(
      "div",
      { key, class: "awaited" },
      h("p", {}, h("b", {}, `Waiting for ${name} `), seat && presence(seat)),
      h("p", {}, prompt, shown !== null && h("b", {}, ` The die shows ${shown}.`)),
      row(
        small("Answer", () => this.#taken.add(key)),
        isDie(question) && [
          small(shown === null ? "Roll this die" : "Keep it", () => this.#send({ roll: [key] })),
          small("Roll all", () => this.#rollAllOf(combatant)),
        ],
      ),
    );
  }
}
