// A box to paste an address into. A refusal shows under it, and what was pasted stays.

/** @import { Refusal } from "../server/refusal.js" */

import { refusalOf } from "../server/refusal.js";
import { labelled } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Form, formElement } from "../ui/form.js";

export class AddressBox {
  #typed = "";
  #isSending = false;
  /** @type {Refusal | null} */
  #refusal = null;

  /**
   * @param {string} label
   * @param {string} placeholder
   * @param {string} verb on its button
   * @param {(address: string) => Promise<unknown>} send
   */
  constructor(label, placeholder, verb, send) {
    this.label = label;
    this.placeholder = placeholder;
    this.verb = verb;
    this.send = send;
  }

  draw() {
    const input = h("input", {
      value: this.#typed,
      placeholder: this.placeholder,
      required: true,
      inputmode: "url",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      oninput: (/** @type {Event} */ _, /** @type {HTMLInputElement} */ { value }) => {
        this.#typed = value;
        this.#refusal = null;
      },
    });
    return formElement(
      { class: "address-box", onsubmit: () => this.#submit() },
      labelled(this.label, input),
      h("button", { "aria-busy": this.#isSending && "true" }, this.verb),
      new Form(this.#refusal).problem(),
    );
  }

  async #submit() {
    if (this.#isSending) return;
    this.#isSending = true;
    try {
      await this.send(this.#typed);
      this.#typed = "";
    } catch (error) {
      this.#refusal = refusalOf(error);
    } finally {
      this.#isSending = false;
    }
  }
}
