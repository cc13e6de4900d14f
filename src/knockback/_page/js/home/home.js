// The first page: ready-made fights, and the GM's own.

/** @import { Catalogue, Data } from "../types.js" */
/** @import { Screen } from "../gm/app.js" */

import { openRoster } from "../cast/roster.js";
import { app } from "../gm/app.js";
import { openImport, restoreButton } from "../importing/receive.js";
import { call } from "../server/api.js";
import { host } from "../server/host.js";
import { button, logo, smallButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";
import { attempt } from "../ui/toast.js";
import { backupButton } from "./backups.js";
import { deleteFight, exportButton, linkTo, startFight } from "./fights.js";
import { newFight, renameFight, sceneryPicture } from "./new-fight.js";

/**
 * It is drawn at once, and again when the list of fights has come.
 * @returns {Screen}
 */
export function homeScreen() {
  /** @type {Data[]} */
  let fights = [];
  attempt(() => call("GET", "/fights")).then((found = []) => {
    fights = found;
    redraw();
  });
  return { draw: () => home(fights) };
}

/** @param {Data[]} fights */
function home(fights) {
  const { examples, games } = app.catalogue;
  const titles = new Intl.ListFormat("en").format(Object.values(games).map(({ title }) => title));
  return h(
    "main",
    { class: "home" },
    h("h1", {}, logo(null)),
    h(
      "p",
      { class: "tagline" },
      "Punch the villain across the street and through a wall. In three clicks.",
    ),
    h(
      "nav",
      {},
      button("New fight", newFight, { class: "primary" }),
      button("Roster", openRoster),
      button("Import", openImport),
      !host.atHome && backupButton(),
      restoreButton(),
      h("a", { class: "button", href: "quick.html" }, "Quick ruling"),
    ),
    host.atHome?.(fights.length > 0),
    fights.length > 0 &&
      h(
        "section",
        { class: "panel" },
        h("h2", {}, "Your fights"),
        h(
          "ul",
          { class: "listing" },
          fights.map((fight) => savedFight(fight)),
        ),
      ),
    h(
      "div",
      { class: "covers" },
      examples.map((example) => cover(example)),
    ),
    h("p", { class: "credit" }, `An unofficial tool for ${titles}. You need the games' own books.`),
  );
}

/** @param {Data} fight */
function savedFight({ name, game, problem }) {
  const about = problem ?? app.catalogue.games[game].title;
  return h(
    "li",
    { key: name },
    h("a", { href: linkTo(name) }, h("b", {}, name), h("small", {}, about)),
    !problem && smallButton("Rename…", () => renameFight(name), `Rename or duplicate ${name}`),
    !problem && exportButton("Export", name, { class: "small", "aria-label": `Export ${name}` }),
    smallButton("Delete", () => deleteFight(name), `Delete ${name}`),
  );
}

/** @param {Catalogue["examples"][number]} scenery */
function cover(scenery) {
  const { name: example, title, game, blurb } = scenery;
  const play = async () => {
    /** @type {Data[]} */
    const fights = await call("GET", "/fights");
    const taken = new Set(fights.map(({ name }) => name.toLowerCase()));
    let name = title;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${title} ${number}`;
    await startFight({ name, example });
  };
  return button(
    [
      sceneryPicture(scenery),
      h("small", {}, game && app.catalogue.games[game].title),
      h("b", {}, title),
      h("span", {}, blurb),
      h("em", {}, "Play!"),
    ],
    () => attempt(play),
    { class: "cover" },
  );
}
