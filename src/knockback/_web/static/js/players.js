// The players' screen: live and read-only. The server has already left out what is secret.

/** @import { View } from "./types.js" */

import { castList, nameplate } from "./cast/rows.js";
import { storyPanel } from "./log/story.js";
import { Stage } from "./map/stage.js";
import { call, fightPath } from "./server/api.js";
import { follow } from "./server/events.js";
import { logo } from "./ui/controls.js";
import { byId, classes, h, render } from "./ui/dom.js";
import { keepDrawn, redraw } from "./ui/redraw.js";

const WAIT_MS = 2000;

/** @type {Stage | null} */
let stage = null;
/** @type {string | null} */
let trouble = null;
let unfollow = () => {};

/** @param {string} name */
function watch(name) {
  unfollow();
  unfollow = follow(
    `${fightPath(name)}/players/events`,
    (view) => {
      if (stage?.view.id === view.id) stage.show(view);
      else stage = new Stage(view, false);
      redraw();
    },
    (words) => {
      trouble = words;
      redraw();
    },
  );
}

/** With no fight in the address, the screen shows whichever was played last. */
async function watchLatest() {
  for (let shown = null; ; await new Promise((resolve) => setTimeout(resolve, WAIT_MS))) {
    const { name } = await call("GET", "/latest").catch(() => ({}));
    if (!name || name === shown) continue;
    shown = name;
    watch(name);
  }
}

/** @param {View} view */
function castPanel(view) {
  const rows = castList(view, (combatant) => {
    const chips = view.status[combatant.id].chips.map(({ label }) =>
      h("span", { class: "chip" }, label),
    );
    return [
      h("div", { class: "nameplate" }, nameplate(view, combatant)),
      chips.length > 0 && h("div", { class: "row" }, chips),
    ];
  });
  const title = view.turns.round ? `Round ${view.turns.round}` : "The cast";
  const header = h("header", {}, h("h2", {}, title));
  return h("section", { class: "panel roll-call", "aria-label": "Combatants" }, header, rows);
}

/** @param {View} view */
function logPanel({ log }) {
  const lines = log.toReversed().map(({ version, entry: { blows, headline } }, index) => {
    const kind = classes(Boolean(blows?.length) && "blow", !index && "last");
    return h("li", { key: version, class: kind }, headline);
  });
  return storyPanel(lines);
}

function screen() {
  if (!stage)
    return h(
      "p",
      { class: "waiting" },
      logo(null),
      trouble ?? "Waiting for the GM to start a fight.",
    );
  const { view } = stage;
  return h(
    "div",
    { key: view.id, class: "table audience" },
    h("header", { class: "bar" }, logo(null), h("h1", {}, view.name)),
    stage.draw({ trouble }),
    h("div", { class: "side" }, castPanel(view), logPanel(view)),
  );
}

keepDrawn(() => render(byId("app"), screen()));
const asked = new URLSearchParams(location.search).get("fight");
if (asked) watch(asked);
else await watchLatest();
