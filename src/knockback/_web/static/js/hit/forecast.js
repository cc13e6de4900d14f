// What each target faces: how far, through what, and at what odds.

/** @import { Prospect } from "../types.js" */
/** @import { Form } from "../ui/form.js" */
/** @import { LineUp } from "./line-up.js" */

import { chanceList } from "../ruling/chances.js";
import { crashList } from "../ruling/crashes.js";
import { classes, h } from "../ui/dom.js";
import { withMark } from "./draft.js";

/**
 * @param {LineUp} lineUp
 * @param {Form} form
 */
export function forecast(lineUp, form) {
  const { loading, refusal } = lineUp.preview;
  return h(
    "div",
    { class: classes("forecast", refusal && "refused"), "aria-busy": String(Boolean(loading)) },
    lineUp.option?.prospects.map((each) => prospect(lineUp, form, each)),
  );
}

/**
 * @param {LineUp} lineUp
 * @param {Form} form
 * @param {Prospect} prospect
 */
function prospect(lineUp, form, { target, chances, paths, warnings }) {
  const { draft, fight } = lineUp;
  const { why, alarming, crashes } = paths[paths.length - 1];
  const reaches = paths.map(({ distance, label }) =>
    h("span", {}, h("b", {}, distance), paths.length > 1 && label),
  );
  const marked = crashes.map((crash) => ({ ...crash, ...draft.marks[crash.things[0]] }));
  const sent = Object.keys(draft.marks);
  return h(
    "article",
    { key: target },
    draft.targets.length > 1 && h("h3", {}, fight.combatant(target)?.name),
    warnings.map((warning) => h("p", { class: "warning" }, warning)),
    h("div", { class: "reach" }, reaches, why && h(alarming ? "strong" : "small", {}, why)),
    crashList(marked, fight.game, {
      mark: (things, said) => lineUp.change((old) => withMark(old, things, said)),
      blame: (thing) => form.blame(`marks[${sent.indexOf(thing)}].debris`, "Debris"),
    }),
    chanceList(chances),
  );
}
