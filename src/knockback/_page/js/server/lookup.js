// A question that the server is asked again whenever it changes, such as a hit's preview.

/** @import { Refusal } from "./refusal.js" */

import { refusalOf, Silence } from "./refusal.js";

const ASK_AGAIN_MS = 1000;

/**
 * One request at a time, and always one more after the last change. One that met silence is asked
 * again until it is answered.
 * @template Answer
 */
export class Lookup {
  /** @type {Answer | null} the last good one, kept through a refusal so that its form stays */
  answer = null;
  /** @type {Refusal | null} */
  refusal = null;
  /** @type {Promise<void> | null} */
  loading = null;
  #wanted = "null";

  /**
   * @param {(question: any) => Promise<Answer>} fetchAnswer
   * @param {() => void} onAnswer
   */
  constructor(fetchAnswer, onAnswer) {
    this.fetchAnswer = fetchAnswer;
    this.onAnswer = onAnswer;
  }

  /**
   * Cheap to call at every redraw.
   * @param {unknown} question any JSON value; null asks nothing
   */
  ask(question) {
    const wanted = JSON.stringify(question);
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    if (question === null) this.answer = this.refusal = null;
    else this.loading ??= this.#catchUp();
  }

  /** For when the refusal may have been a passing one. */
  retry() {
    if (this.refusal) this.loading ??= this.#catchUp();
  }

  async #catchUp() {
    let asked;
    do {
      asked = this.#wanted;
      const result = await this.fetchAnswer(JSON.parse(asked)).then(
        (answer) => ({ answer, refusal: null }),
        (error) => ({ refusal: refusalOf(error) }),
      );
      if (asked === this.#wanted) Object.assign(this, result);
    } while (asked !== this.#wanted && this.#wanted !== "null");
    this.loading = null;
    if (this.refusal instanceof Silence) setTimeout(() => this.retry(), ASK_AGAIN_MS);
    this.onAnswer();
  }
}
