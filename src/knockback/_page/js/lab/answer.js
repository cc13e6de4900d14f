// What a simulation has found so far, and what can be done with it.

/** @import { SimulationView } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Lab } from "./lab.js" */

import { app } from "../gm/app.js";
import { NAME } from "../home/fights.js";
import { call } from "../server/api.js";
import { hint, row, smallButton, warning } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { classes, h } from "../ui/dom.js";
import { downloadButton } from "../ui/download.js";
import { capitalised } from "../ui/fields.js";
import { attempt } from "../ui/toast.js";
import { adoptButton } from "./adoption.js";
import { lengthChart } from "./chart.js";

const FILES = { CSV: "figures.csv", Markdown: "report.md", SVG: "chart.svg" };

/**
 * @param {Lab} lab
 * @param {SimulationView} run
 */
export function progress(lab, { running, played, asked }) {
  const count = `${played.toLocaleString("en")} of ${asked.toLocaleString("en")} fights`;
  if (!running) return played < asked && hint(`Stopped after ${count}.`);
  return h(
    "div",
    { class: "progress abreast" },
    h("progress", { value: played, max: asked, "aria-label": "Fights played" }),
    h("small", {}, count),
    smallButton("Stop", () => attempt(() => lab.stop())),
  );
}

/** @param {Lab} lab */
export function outdated(lab) {
  return lab.isOutdated && warning("The fight has changed since this began.");
}

/**
 * @param {Lab} lab
 * @param {SimulationView} run
 */
export function answer(lab, run) {
  const { report, running, problem } = run;
  const files = Object.entries(FILES).map(([label, file]) =>
    downloadButton(label, `/simulations/${run.id}/${file}`, `${lab.fight.view.name} ${file}`, {
      class: "small",
    }),
  );
  const waiting = running && "The first fights are being played…";
  return h(
    "section",
    { class: classes("answer stack", running && "running"), "aria-label": "The answer" },
    (report || waiting) && h("p", { class: "headline" }, report?.headline ?? waiting),
    report &&
      h(
        "div",
        { class: "caveats" },
        report.caveats.map((line) => h("p", {}, line)),
      ),
    progress(lab, run),
    problem && h("p", { class: "problem" }, problem),
    outdated(lab),
    report &&
      h(
        "div",
        { class: "findings" },
        figures(lab, run),
        report.variants.some(({ lengths }) => lengths.length) && lengthChart(report.variants),
        h(
          "div",
          { class: "small-print" },
          run.small_print.map((line) => h("small", {}, line)),
          row(h("b", {}, "Download"), files),
        ),
      ),
  );
}

/**
 * @param {Lab} lab
 * @param {SimulationView} run
 */
function figures(lab, { id, report, rows }) {
  const variants = report?.variants ?? [];
  const tableRow = (/** @type {string} */ label, /** @type {Child[]} */ cells) =>
    h(
      "tr",
      { key: label },
      h("th", { scope: "row" }, label),
      cells.map((cell) => h("td", {}, cell)),
    );
  const watching = variants.map(({ name, lengths, draws }, variant) =>
    [...(lengths.length ? ["median", "longest"] : []), ...(draws ? ["draw"] : [])].map((which) => {
      const body = {
        name: `${lab.fight.view.name}: ${which}, ${name}`.slice(0, 200),
        which,
        variant,
      };
      const label = capitalised(which);
      return smallButton(label, () => saveSimulated(id, body), `${label}: ${name}`);
    }),
  );
  const heads = variants.map(({ name }, index) =>
    h("th", { scope: "col" }, h("span", { class: `key variant-${index}` }, name)),
  );
  return h(
    "table",
    { class: "figures-table" },
    h("tr", {}, h("td"), heads),
    rows.map(({ label, cells }) =>
      tableRow(
        label,
        cells.map(([value, interval]) => [h("b", {}, value), " ", h("small", {}, `(${interval})`)]),
      ),
    ),
    tableRow("Step through one", watching),
    lab.compared.length > 0 &&
      tableRow(
        "For this fight",
        lab.compared.map((set) => adoptButton(lab, set)),
      ),
  );
}

/**
 * @param {number} id of the simulation
 * @param {{name: string, which: string, variant: number}} body
 */
function saveSimulated(id, body) {
  const save = async () =>
    app.open((await call("POST", `/simulations/${id}/fights`, { body, isSlow: true })).name);
  formDialog(
    { title: body.which === "draw" ? "A draw" : `The ${body.which} fight`, kind: "brief" },
    (form) => [
      h(
        "p",
        {},
        "It becomes a fight of its own, which opens at its start. This one is not changed.",
      ),
      form.inputs([NAME], body, { explained: true }),
    ],
    { "Save and open": save },
  );
}
