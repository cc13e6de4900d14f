// What an import must ask about a character, beside the line of the source that it came from.

/** @import { Data, GameEntry } from "../types.js" */

import { smallButton, toggleButton } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { box } from "../ui/form.js";

/** @typedef {{name: string, says: string, changes: Data}} Choice */

/** @param {string} path such as "toughness" or "attacks[0].damage" */
function steps(path) {
  const [, attack, name] = /^(?:attacks\[(\d+)\]\.)?(.*)$/s.exec(path) ?? [];
  return { attack, name };
}

export class Question {
  /** @type {string | null} the name of a choice, or "typed" or "waived" */
  answer = null;

  /**
   * @param {Data} asked as the report has it
   * @param {Data} sheet
   * @param {GameEntry} game
   */
  constructor({ field, text, choices, line }, sheet, game) {
    const { attack, name } = steps(field);
    this.path = field;
    this.text = text;
    /** @type {Choice[]} */
    this.choices = choices;
    /** @type {number | null} */
    this.line = line;
    this.sheet = sheet;
    this.asRead = structuredClone(sheet);
    // Held by identity, since the GM may remove the attacks before it.
    this.attacks = [...sheet.attacks];
    this.field = (attack ? game.attack : game.character).find((each) => each.name === name);
  }

  /** Correcting the field on the sheet answers it too. */
  get isOpen() {
    return !this.answer && this.#value(this.path) === this.#valueAsRead(this.path);
  }

  /** @param {string} name of a choice, or "waived" */
  choose(name) {
    const paths = [this.path, ...this.choices.flatMap(({ changes }) => Object.keys(changes))];
    // The answer before is taken back first. A question with only choices names no field.
    for (const path of this.answer ? paths.slice(this.field ? 0 : 1) : [])
      this.#set(path, this.#valueAsRead(path));
    const changes = this.choices.find((each) => each.name === name)?.changes ?? {};
    for (const [path, value] of Object.entries(changes)) this.#set(path, value);
    this.answer = name;
  }

  /** @param {Question} other */
  isLike({ path, choices }) {
    const offers = (/** @type {string} */ name) => choices.some((each) => each.name === name);
    return path === this.path && (this.answer === "waived" || offers(this.answer ?? ""));
  }

  /** @param {Question[]} open those that still wait, of all the characters */
  draw(open) {
    const { field, answer } = this;
    const pick = (/** @type {string} */ name, /** @type {string} */ label) =>
      toggleButton(label, answer === name, () => this.choose(name), { class: "small" });
    const type = (/** @type {unknown} */ value) => {
      this.#set(this.path, value ?? this.#valueAsRead(this.path));
      this.answer = value === null ? null : "typed";
    };
    const typed = answer === "typed" || (!answer && !this.isOpen) ? this.#value(this.path) : null;
    const alike = answer ? open.filter((each) => this.isLike(each)) : [];
    const chooseForAll = () => {
      for (const each of alike) each.choose(answer ?? "");
    };
    return h(
      "div",
      {
        class: classes("asked row", this.isOpen && "open"),
        role: "group",
        "aria-label": this.text,
      },
      h("p", {}, this.text),
      this.choices.map(({ name, says }) => pick(name, `${name}: ${says}`)),
      field &&
        ["integer", "number", "dice", "text"].includes(field.kind) &&
        box({ ...field, default: null }, typed, type, { "aria-label": "Answer" }),
      field && pick("waived", "Leave it as read"),
      alike.length > 0 && smallButton(`The same for ${alike.length} more`, chooseForAll),
    );
  }

  /** @param {string} path */
  #value(path) {
    const { attack, name } = steps(path);
    return (attack ? this.attacks[+attack] : this.sheet)?.[name];
  }

  /** @param {string} path */
  #valueAsRead(path) {
    const { attack, name } = steps(path);
    return (attack ? this.asRead.attacks[+attack] : this.asRead)?.[name];
  }

  /**
   * @param {string} path
   * @param {unknown} value
   */
  #set(path, value) {
    const { attack, name } = steps(path);
    Object.assign((attack ? this.attacks[+attack] : this.sheet) ?? {}, {
      [name]: structuredClone(value),
    });
  }
}
