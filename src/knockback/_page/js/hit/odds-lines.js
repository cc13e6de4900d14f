// Several targets: one line of odds for each, which opens into its flight.

/** @import { Prospect } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { LineUp } from "./line-up.js" */

import { hint, tick } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { toggledInArea } from "./draft.js";
import { thingIn } from "./things.js";

/** @typedef {(prospect: Prospect) => {cautions: Child, flight: Child}} Parts */

/**
 * In the cast's order, so that no line moves when someone is spared.
 * @param {LineUp} lineUp
 * @param {Prospect[]} prospects
 * @param {Parts} parts
 */
export function oddsLines(lineUp, prospects, parts) {
  const { draft, fight, targets } = lineUp;
  const things = targets.flatMap((id) =>
    fight.combatant(id) ? [] : (thingIn(fight.view, id) ?? []),
  );
  const listed = [
    ...fight.view.combatants.filter(({ id }) => targets.includes(id) || draft.spared.includes(id)),
    ...(draft.areaAt ? [] : things),
  ];
  const names = draft.areaAt ? [...new Set(things.map(({ name }) => name))].join(", ") : "";
  const scenery = names && hint(`It catches scenery: ${names}.`);
  if (!listed.length) return scenery || hint("It catches nobody there.");
  const shown = prospects.filter(({ target }) => listed.some(({ id }) => id === target));
  const labels = columnsOf(shown, Boolean(draft.areaAt));
  const lines = listed.map((combatant) => {
    const { id, name } = combatant;
    const isIn = targets.includes(id);
    const prospect = isIn && prospects.find(({ target }) => target === id);
    const toggle = () => lineUp.change((old) => toggledInArea(old, id, isIn));
    return h(
      "article",
      { key: id, class: classes(!isIn && "spared") },
      tick(isIn, toggle, { "aria-label": `${name} is a target` }),
      prospect
        ? line(combatant, prospect, labels, parts)
        : h("p", {}, h("b", {}, name), !isIn && " is spared"),
    );
  });
  const headings = ["", "Flies", ...labels].map((label) => h("span", {}, label));
  return h(
    "div",
    { class: "odds-lines", "--columns": labels.length },
    h("div", { class: "line", "aria-hidden": "true" }, headings),
    lines,
    scenery,
  );
}

/**
 * The chances that anyone has. The first is that of a hit, which says nothing of an area.
 * @param {Prospect[]} prospects
 * @param {boolean} isArea
 */
function columnsOf(prospects, isArea) {
  const all = prospects.flatMap(({ chances }) => chances.slice(isArea ? 1 : 0));
  const labels = [...new Set(all.map(({ label }) => label))];
  return labels.filter((label) => all.some((each) => each.label === label && each.share > 0));
}

/**
 * @param {{name: string}} combatant
 * @param {Prospect} prospect
 * @param {string[]} labels of the columns
 * @param {Parts} parts
 */
function line({ name }, prospect, labels, parts) {
  const { cautions, flight } = parts(prospect);
  const cells = labels.map((label) => {
    const chance = prospect.chances.find((each) => each.label === label);
    const title = chance && `${label}: exactly ${chance.p}`;
    return h("data", { title, "--share": chance?.share ?? 0 }, chance?.percent ?? "–");
  });
  const summary = h(
    "summary",
    { class: "line" },
    h("b", {}, name),
    h("span", {}, prospect.paths.at(-1)?.distance),
    cells,
  );
  return [h("details", {}, summary, flight), cautions];
}
