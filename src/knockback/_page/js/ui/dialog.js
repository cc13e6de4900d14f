// Dialogs. Each is redrawn with the page, and closes with it or with the thing that it is about.

/** @import { Units } from "../map/lengths.js" */
/** @import { Child } from "./dom.js" */
/** @import { Refusal } from "../server/refusal.js" */

import { refusalOf } from "../server/refusal.js";
import { button, cross } from "./controls.js";
import { create, h, render } from "./dom.js";
import { Form, formElement, isValid } from "./form.js";
import { keepDrawn } from "./redraw.js";
import { toast } from "./toast.js";

/** @typedef {{close: () => void, closed: Promise<void>}} Dialog */
/** @typedef {Record<string, (force: boolean) => Promise<unknown>>} Buttons */

/**
 * @typedef {object} Frame
 * @property {string} title
 * @property {string} [kind] a class, for its stylesheet
 * @property {() => string | false} [gone] why there is nothing left for it to act on, if so
 */

/**
 * @param {Frame} frame
 * @param {() => Child} content
 * @returns {Dialog}
 */
export function openDialog({ title, kind, gone }, content) {
  const element = /** @type {HTMLDialogElement} */ (
    create(h("dialog", { class: kind, "aria-label": title }))
  );
  const close = () => element.close();
  document.body.append(element);
  const stopDrawing = keepDrawn(() => {
    const why = element.open && gone?.();
    if (why) {
      close();
      toast(why);
    } else render(element, h("h2", {}, title), content(), cross("Close", close));
  });
  element.showModal();
  /** @type {Promise<void>} */
  const closed = new Promise((resolve) => {
    element.addEventListener("close", () => {
      stopDrawing();
      element.remove();
      resolve();
    });
  });
  return { close, closed };
}

/** @param {string} [kind] only those of this kind */
export function closeDialogs(kind) {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (!kind || dialog.classList.contains(kind)) dialog.close();
  }
}

/**
 * A form in a dialog. A refusal shows inside it, so that nothing typed is lost.
 * @param {Frame & {units?: Units}} frame
 * @param {(form: Form) => Child} content
 * @param {Buttons} buttons each closes it once done; Enter is the first
 */
export function formDialog(frame, content, buttons) {
  /** @type {{refusal: Refusal, label: string} | null} */
  let refused = null;
  /** @type {string | null} */
  let running = null;

  const run = async (/** @type {string} */ label, force = false) => {
    if (running) return;
    running = label;
    refused = null;
    try {
      await buttons[label](force);
      dialog.close();
    } catch (error) {
      refused = { refusal: refusalOf(error), label };
    } finally {
      running = null;
    }
  };
  const [first, ...others] = Object.keys(buttons);
  const gone = () => !running && (frame.gone?.() ?? false);
  const dialog = openDialog({ ...frame, gone }, () => {
    const { refusal = null, label = first } = refused ?? {};
    const form = new Form(refusal, frame.units);
    return formElement(
      { oninput: () => (refused = null), onsubmit: () => run(first) },
      content(form),
      h(
        "footer",
        {},
        form.problem(refusal?.canForce && button("Do it anyway", () => run(label, true))),
        h("button", { class: "primary", "aria-busy": running === first && "true" }, first),
        others.map((each) => button(each, (event) => isValid(event) && run(each))),
      ),
    );
  });
  return dialog;
}
