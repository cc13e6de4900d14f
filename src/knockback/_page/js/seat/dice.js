// A player's own dice and choices: tap to roll or type the real die, then keep it or reroll.

/** @import { Data, SeatQuestion } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Seat } from "./seat.js" */

import { faceKeys } from "../dice/face-keys.js";
import { faceField, totalOf } from "../dice/faces.js";
import { button, cross, fold, row } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { box, isValid } from "../ui/form.js";
import { attempt } from "../ui/toast.js";
import { scrollToTop, taskPanel } from "./frame.js";

const REAL = "I roll a real die";

export class OwnDice {
  /** @type {Map<string, number | null>} what is in each box */
  #typed = new Map();
  /** Whoever has typed one real die is asked for the next one in the same way. */
  #usesRealDice = false;
  /** @type {{key: string, prompt: string, faces: number[]} | null} */
  #last = null;

  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
  }

  forget() {
    this.#last = null;
  }

  /** The die that has just become final, which no question shows any more. */
  lastRoll() {
    const last = this.#last;
    if (!last || this.seat.own.hero.questions.some((each) => idOf(each) === last.key)) return null;
    return h(
      "section",
      { key: last.key, class: "panel rolled", role: "status" },
      last.faces.map((face) => h("b", { class: "die" }, face)),
      h(
        "span",
        {},
        h("b", {}, last.faces.length > 1 ? "You rerolled. " : "You rolled. "),
        last.prompt,
      ),
      cross("Dismiss", () => this.forget()),
    );
  }

  /**
   * One at a time, so that the button is under the thumb.
   * @param {SeatQuestion[]} questions
   */
  draw([question, ...later]) {
    const { title, prompt, options = [], shown } = question;
    const choices = options.map(({ value, label }) =>
      button(label, () => this.#answer(question, { choice: value })),
    );
    const [content, buttons] = choices.length
      ? [h("div", { class: "stack" }, choices), null]
      : shown === null
        ? this.#unrolled(question)
        : this.#rolled(question, shown);
    return taskPanel(
      "dice",
      [title, later.length > 0 && h("small", {}, ` ${later.length} more to come`)],
      h(
        "div",
        {
          key: `${idOf(question)} ${shown}`,
          class: "question",
          role: "group",
          "aria-label": prompt,
          appear: scrollToTop,
        },
        h("p", { class: "prompt" }, prompt),
        content,
      ),
      buttons,
    );
  }

  /**
   * @param {SeatQuestion} question
   * @returns {Child[]}
   */
  #unrolled(question) {
    const roll = button(`Roll ${question.dice}`, () => this.#answer(question, {}), {
      key: idOf(question),
      class: "primary big",
    });
    return [this.#realDie(question, REAL, {}, this.#usesRealDice), roll];
  }

  /**
   * @param {SeatQuestion} question
   * @param {number} shown
   * @returns {Child[]}
   */
  #rolled(question, shown) {
    const { can_reroll, fails, modifier = 0 } = question;
    const { reroll } = this.seat.game;
    const verdict = fails === null ? "Keep it?" : fails ? "That fails." : "That does it.";
    return [
      [
        h(
          "p",
          { class: "verdict abreast" },
          h("b", { class: classes("die", fails && "fails") }, shown - modifier),
          verdict,
        ),
        can_reroll &&
          this.#realDie(question, `${reroll}, with a real die`, { reroll: true }, false),
      ],
      [
        can_reroll && button(`${reroll}: reroll`, () => this.#answer(question, { reroll: true })),
        button("Keep it", () => this.#answer(question, { keep: true }), { class: "primary" }),
      ],
    ];
  }

  /**
   * @param {SeatQuestion} question
   * @param {string} label
   * @param {Data} answer what goes with the face
   * @param {boolean} isOpen
   */
  #realDie(question, label, answer, isOpen) {
    const id = `${idOf(question)} ${question.shown}`;
    const give = (/** @type {number} */ face) => this.#answer(question, { ...answer, face });
    const keys = faceKeys(question, (face) => () => give(face));
    const field = { ...faceField(question), required: true };
    const typed = (/** @type {Event} */ event) =>
      isValid(event) && give(totalOf(question, Number(this.#typed.get(id))));
    const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && typed(event);
    const input = box(field, this.#typed.get(id), (face) => this.#typed.set(id, face), {
      inputmode: "numeric",
      onkeydown,
    });
    const folded = fold(
      label,
      keys || row(h("label", { class: "abreast" }, field.label, input), button("OK", typed)),
    );
    const appear = (/** @type {HTMLDetailsElement} */ details) => (details.open = isOpen);
    /** @type {(event: Event, details: HTMLDetailsElement) => void} */
    const ontoggle = (_, details) => details.scrollIntoView({ block: "nearest" });
    return { ...folded, props: { ...folded.props, appear, ontoggle } };
  }

  /**
   * @param {SeatQuestion} question
   * @param {Data} answer
   */
  async #answer(question, answer) {
    const { to, key, prompt, shown, options, modifier = 0 } = question;
    if (shown === null && !options?.length) this.#usesRealDice = "face" in answer;
    const reply = await attempt(() => this.seat.play({ do: "answer", to, key, ...answer }));
    /** @type {number[]} */
    const totals = reply?.rolled ?? [];
    if (totals.length)
      this.#last = { key: idOf(question), prompt, faces: totals.map((each) => each - modifier) };
  }
}

/** @param {SeatQuestion} question */
function idOf({ to, key }) {
  return `${to} ${key}`;
}
