// The simulation's place on the table: a button by the log, and its news while play goes on.

/** @import { LiveFight } from "../server/live-fight.js" */

import { cross, smallButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { outdated, progress } from "./answer.js";
import { isLabOpen, openLab, QUESTION } from "./dialog.js";
import { labOf } from "./lab.js";

/** @param {LiveFight} fight */
export function labCorner(fight) {
  const lab = labOf(fight);
  const { run } = lab;
  const news =
    run &&
    !isLabOpen() &&
    h(
      "aside",
      { class: "lab-news", "aria-label": "Simulation" },
      h(
        "div",
        {},
        h("p", {}, run.problem ?? run.report?.headline),
        progress(lab, run),
        outdated(lab),
      ),
      cross("Forget the simulation", () => lab.forget()),
    );
  return {
    beside: smallButton(QUESTION, () => void openLab(fight)),
    under: news,
  };
}
