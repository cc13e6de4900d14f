// A box to paste an address into. A refusal shows under it, and what was pasted stays.

/** @import { Refusal } from "../server/refusal.js" */
/** @import { Child } from "../ui/dom.js" */

import { refusalOf } from "../server/refusal.js";
import { labelled, problem } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { formElement } from "../ui/form.js";

/**
 * @param {string} label
 * @param {string} placeholder
 * @param {string} verb on its button
 * @param {(address: string) => Promise<unknown>} send
 * @returns {() => Child} draws it
 */
export function addressBox(label, placeholder, verb, send) {
  let typed = "";
  let isSending = false;
  /** @type {Refusal | null} */
  let refusal = null;

  const onsubmit = async () => {
    if (isSending) return;
    isSending = true;
    try {
      await send(typed);
      typed = "";
    } catch (error) {
      refusal = refusalOf(error);
    } finally {
      isSending = false;
    }
  };
  const input = {
    placeholder,
    required: true,
    inputmode: "url",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    oninput: (/** @type {Event} */ _, /** @type {HTMLInputElement} */ { value }) => {
      typed = value;
      refusal = null;
    },
  };
  return () =>
    formElement(
      { class: "address-box", onsubmit },
      labelled(label, h("input", { ...input, value: typed })),
      h("button", { "aria-busy": isSending && "true" }, verb),
      problem(refusal?.worded()),
    );
}
