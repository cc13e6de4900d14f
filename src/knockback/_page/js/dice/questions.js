// Asking the table for its real dice and its choices, all that are open at once.

/** @import { Data, GameEntry } from "../types.js" */
/** @import { Question } from "./faces.js" */
/** @import { Child } from "../ui/dom.js" */

import { button, row, smallButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { box, isValid } from "../ui/form.js";
import { faceKeys } from "./face-keys.js";
import { faceField, totalOf } from "./faces.js";

/** @typedef {{rolls?: Data, choices?: Data, roll?: string[], roll_rest?: boolean}} Answer */

/**
 * The choices that make a hit stop and ask the table.
 * @param {GameEntry} game
 */
export function askingChoices({ asked }) {
  return Object.fromEntries(asked.map((name) => [name, "ask"]));
}

/** @param {Question} question */
export function isDie({ options }) {
  return !options?.length;
}

export class Questions {
  /** @type {Record<string, number | null>} what is in each box */
  #typed = {};

  /** @param {(answer: Answer) => unknown} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {Question[]} kept those whose boxes stay as they are */
  forget(kept = []) {
    this.#typed = Object.fromEntries(kept.map(({ key }) => [key, this.#typed[key] ?? null]));
  }

  /**
   * Whatever is answered, the dice typed in the other boxes go with it.
   * @param {Question[]} questions
   * @param {Answer} more
   */
  answer(questions, more = {}) {
    const rolls = questions.flatMap((question) => {
      const shown = this.#typed[question.key] ?? null;
      const isOurs = more.roll?.includes(question.key);
      return shown === null || isOurs ? [] : [[question.key, totalOf(question, shown)]];
    });
    return this.send({ ...more, rolls: { ...Object.fromEntries(rolls), ...more.rolls } });
  }

  /**
   * To go inside a form, whose submit calls `answer`.
   * @param {Question[]} questions
   */
  list(questions) {
    return questions.map((question) => {
      const give = (/** @type {Answer} */ more) => (/** @type {Event} */ event) =>
        isValid(event) && this.answer(questions, more);
      const { key, prompt, options = [] } = question;
      const choices = options.map(({ value, label }) =>
        button(label, give({ choices: { [key]: value } })),
      );
      return h(
        "div",
        { key, class: "question", role: "group", "aria-label": prompt, appear: offerFocus },
        h("p", { class: "prompt" }, prompt),
        choices.length > 0 ? row(choices) : this.#die(question, give, questions.length === 1),
      );
    });
  }

  /**
   * @param {Question} question
   * @param {(more: Answer) => (event: Event) => unknown} give
   * @param {boolean} isAlone
   * @returns {Child}
   */
  #die(question, give, isAlone) {
    const { key, shown = null } = question;
    const field = faceField(question);
    const input = box(field, this.#typed[key], (face) => (this.#typed[key] = face));
    return [
      isAlone && faceKeys(question, (total) => give({ rolls: { [key]: total } }), { tabindex: -1 }),
      row(
        h("label", { class: "abreast" }, field.label, input),
        shown !== null
          ? button(`Keep the ${shown}`, give({ roll: [key] }), { class: "small primary" })
          : !isAlone && smallButton("Roll it for us", give({ roll: [key] })),
      ),
    ];
  }

  /**
   * @param {Question[]} questions those that are listed
   * @param {Question[]} all with those that others are to answer
   */
  buttons(questions, all = questions) {
    const rest = (/** @type {Event} */ event) =>
      isValid(event) && this.answer(questions, { roll_rest: true });
    return [
      questions.some(isDie) && h("button", { class: "primary" }, "OK"),
      all.some(isDie) &&
        button(
          all.length > questions.length ? "Roll the rest for everyone" : "Roll the rest for us",
          rest,
        ),
    ];
  }
}

/**
 * A keyboard goes on to the first empty box, unless it is busy elsewhere. A touch screen's would
 * cover the faces.
 * @param {HTMLElement} question
 */
function offerFocus(question) {
  const isTyping = document.activeElement?.matches("input, textarea, select");
  if (isTyping || matchMedia("(pointer: coarse)").matches) return;
  question.querySelector("input")?.focus({ preventScroll: true });
}
