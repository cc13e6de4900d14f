// The first page: ready-made fights, and the GM's own.

/** @import { Catalogue, Data } from "../types.js" */
/** @import { App, Screen } from "../gm/app.js" */

import { openRoster } from "../cast/roster.js";
import { openImport, restoreButton } from "../importing/receive.js";
import { call, requestId } from "../server/api.js";
import { host } from "../server/host.js";
import { button, logo, smallButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";
import { attempt } from "../ui/toast.js";
import { backupButton } from "./backups.js";
import { deleteFight, exportButton, linkTo } from "./fights.js";
import { newFight, renameFight, sceneryPicture } from "./new-fight.js";

/**
 * It is drawn at once, and again when the list of fights has come.
 * @param {App} app
 * @returns {Screen}
 */
export function homeScreen(app) {
  /** @type {Data[]} */
  let fights = [];
  attempt(() => call("GET", "/fights")).then((found = []) => {
    fights = found;
    redraw();
  });
  return { draw: () => home(app, fights) };
}

/**
 * @param {App} app
 * @param {Data[]} fights
 */
function home(app, fights) {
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
      button("New fight", () => newFight(app), { class: "primary" }),
      button("Roster", () => openRoster(app)),
      button("Import", () => openImport(app)),
      !host.atHome && backupButton(),
      restoreButton(app),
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
          fights.map((fight) => savedFight(app, fight)),
        ),
      ),
    h(
      "div",
      { class: "covers" },
      examples.map((example) => cover(app, example)),
    ),
    h("p", { class: "credit" }, `An unofficial tool for ${titles}. You need the games' own books.`),
  );
}

/**
 * @param {App} app
 * @param {Data} fight
 */
function savedFight(app, { name, game, problem }) {
  const about = problem ?? app.catalogue.games[game].title;
  return h(
    "li",
    { key: name },
    h("a", { href: linkTo(name) }, h("b", {}, name), h("small", {}, about)),
    !problem && smallButton("Rename…", () => renameFight(app, name), `Rename or duplicate ${name}`),
    !problem && exportButton("Export", name, { class: "small", "aria-label": `Export ${name}` }),
    smallButton("Delete", () => deleteFight(app, name), `Delete ${name}`),
  );
}

/**
 * @param {App} app
 * @param {Catalogue["examples"][number]} scenery
 */
function cover({ catalogue, open }, scenery) {
  const { name: example, title, game, blurb } = scenery;
  const play = async () => {
    /** @type {Data[]} */
    const fights = await call("GET", "/fights");
    const taken = new Set(fights.map(({ name }) => name.toLowerCase()));
    let name = title;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${title} ${number}`;
    await open((await call("POST", "/fights", { body: { name, example, ...requestId() } })).name);
  };
  return button(
    [
      sceneryPicture(scenery),
      h("small", {}, game && catalogue.games[game].title),
      h("b", {}, title),
      h("span", {}, blurb),
      h("em", {}, "Play!"),
    ],
    () => attempt(play),
    { class: "cover" },
  );
}
