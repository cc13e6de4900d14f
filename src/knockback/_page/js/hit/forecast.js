// What each target faces: how far, through what, and at what odds.

/** @import { Distance, Prospect } from "../types.js" */
/** @import { Form } from "../ui/form.js" */
/** @import { LineUp } from "./line-up.js" */
/** @import { Setup } from "./setup.js" */

import { sideView } from "../map/side-view.js";
import { chanceList } from "../ruling/chances.js";
import { crashList } from "../ruling/crashes.js";
import { toggleButton, warning } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { signed } from "../ui/fields.js";
import { isReady, withMark } from "./draft.js";
import { oddsLines } from "./odds-lines.js";
import { thingIn } from "./things.js";

/**
 * @param {LineUp} lineUp
 * @param {Form} form
 */
export function forecast(lineUp, form) {
  const { loading, refusal } = lineUp.preview;
  const prospects = lineUp.option?.prospects;
  const parts = (/** @type {Prospect} */ prospect) => ({
    cautions: cautions(lineUp, prospect),
    flight: flight(lineUp, form, prospect),
  });
  const alone = (/** @type {Prospect} */ prospect) =>
    h(
      "article",
      { key: prospect.target },
      Object.values(parts(prospect)),
      chanceList(prospect.chances),
    );
  return h(
    "div",
    { class: classes("forecast", refusal && "refused"), "aria-busy": String(Boolean(loading)) },
    prospects &&
      (lineUp.draft.areaAt || prospects.length > 1
        ? oddsLines(lineUp, prospects, parts)
        : prospects.map(alone)),
  );
}

/**
 * What the GM should know before rolling.
 * @param {LineUp} lineUp
 * @param {Prospect} prospect
 */
function cautions(lineUp, { distance, reminders, warnings }) {
  return [
    distance?.warning &&
      h(
        "p",
        { class: classes("distance abreast", distance.is_beyond && "beyond") },
        distanceWords(distance, lineUp.draft.choices.range),
        distance.modifier !== 0 && waiveButton(lineUp),
      ),
    reminders.map((reminder) => h("p", { class: "reminder" }, reminder)),
    warnings.map(warning),
  ];
}

/**
 * @param {Distance} distance
 * @param {string | null} [range] the GM's word, which takes the place of what was measured
 */
export function distanceWords({ warning, words, modifier }, range) {
  const penalty = range ? `counted as ${range}` : `${signed(modifier)} to hit`;
  return `${warning}: ${words} away${modifier ? `, ${penalty}` : ""}.`;
}

/** @param {LineUp} lineUp */
function waiveButton(lineUp) {
  const isWaived = lineUp.draft.choices.range === "short";
  const toggle = () => lineUp.choose({ range: isWaived ? undefined : "short" });
  return toggleButton("Waive", isWaived, toggle, { class: "small" });
}

/**
 * @param {LineUp} lineUp
 * @param {Form} form
 * @param {Prospect} prospect
 */
function flight(lineUp, form, { paths }) {
  const { draft, fight } = lineUp;
  const { why, alarming, crashes, side } = paths[paths.length - 1];
  const marked = crashes.map((crash) => ({ ...crash, ...draft.marks[crash.things[0]] }));
  const sent = Object.keys(draft.marks);
  return [
    h(
      "div",
      { class: "reach abreast" },
      reaches(paths),
      why && h(alarming ? "strong" : "small", {}, why),
    ),
    side && sideView(side, fight.view.units),
    crashList(marked, fight.game, {
      mark: (things, said) => lineUp.change((old) => withMark(old, things, said)),
      blame: (thing) => form.blame(`marks[${sent.indexOf(thing)}].debris`, "Debris"),
    }),
  ];
}

/** @param {Setup} setup */
export function opponents({ draft, fight, option, targets }) {
  if (targets.length !== 1) return isReady(draft) ? `${targets.length} targets` : "…";
  const distance = option?.prospects.at(0)?.distance;
  return [
    thingIn(fight.view, targets[0])?.name,
    distance && h("small", {}, ` ${distance.words} away`),
  ];
}

/** @param {Prospect["paths"]} paths */
export function reaches(paths) {
  return paths.map(({ distance, label }) =>
    h("span", {}, h("b", {}, distance), paths.length > 1 && label),
  );
}
