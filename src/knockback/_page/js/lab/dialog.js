// "How will this go?" in full. Closing it stops nothing.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Dialog } from "../ui/dialog.js" */

import { refusalOf } from "../server/refusal.js";
import { button, fold } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { Form, formElement } from "../ui/form.js";
import { redraw } from "../ui/redraw.js";
import { answer } from "./answer.js";
import { labOf } from "./lab.js";
import { setsForm } from "./sets.js";
import { tacticsForm } from "./tactics.js";

export const QUESTION = "How will this go?";
const INVITATION =
  "This plays the fight to its end many times, with the rule and without. The fight stays as it is.";

/** @type {Dialog | null} */
let shown = null;

export function isLabOpen() {
  return shown !== null;
}

/** @param {LiveFight} fight */
export function openLab(fight) {
  const lab = labOf(fight);
  const run = async () => {
    if (lab.isStarting) return;
    try {
      await lab.start();
      document.querySelector("dialog.lab")?.scrollTo(0, 0);
    } catch (error) {
      lab.refusal = refusalOf(error);
    }
  };
  if (shown) return shown;
  shown = openDialog({ title: QUESTION, kind: "lab" }, () => {
    const form = new Form(lab.refusal, fight.view.units);
    const busy = lab.isStarting && "true";
    const tactics = tacticsForm(form, fight, lab.tactics);
    return formElement(
      { oninput: () => (lab.refusal = null), onsubmit: run },
      lab.run
        ? [answer(lab, lab.run), fold("Tactics", tactics)]
        : [h("p", {}, INVITATION), tactics],
      setsForm(form, lab),
      h(
        "footer",
        {},
        form.problem(),
        h(
          "button",
          { class: "primary", autofocus: true, "aria-busy": busy },
          lab.run ? "Run again" : "Run",
        ),
        button("Back to the fight", () => shown?.close()),
      ),
    );
  });
  shown.closed.then(() => {
    shown = null;
    redraw();
  });
  return shown;
}
