// The players' page. The server has already left out what is secret.

/** @import { Catalogue, PlayersScreen, View } from "./types.js" */

import { Audience } from "./players/audience.js";
import { SlowPlay, titleOf } from "./players/slow-play.js";
import { call } from "./server/api.js";
import { follow } from "./server/events.js";
import { Lookup } from "./server/lookup.js";
import { logo } from "./ui/controls.js";
import { byId, h, render } from "./ui/dom.js";
import { keepDrawn, redraw } from "./ui/redraw.js";

/** @type {Lookup<Catalogue>} only a seat needs it */
const catalogue = new Lookup(() => call("GET", "/catalogue"), showTable);
/** @type {PlayersScreen | null} */
let table = null;
/** @type {Audience | null} */
let audience = null;
/** @type {string | null} */
let trouble = null;
let connections = 0;
let unfollow = () => {};
const slowPlay = new SlowPlay();

/** A stream knows only the seat that it was opened with. */
function connect() {
  unfollow();
  unfollow = follow(
    "/table/changes",
    onTable,
    onTrouble,
    () => Boolean(table?.seat) && slowPlay.isCaller,
  );
}

/** @param {PlayersScreen} screen */
function onTable(screen) {
  table = screen;
  document.title = titleOf(screen);
  slowPlay.see(screen.view);
  if (screen.seat && !catalogue.answer) catalogue.ask(connections++);
  showTable();
}

function showTable() {
  if (!table) return;
  const { lobby, seat } = table;
  // The map and the cast are drawn by the GM's own modules, which allow for what is left out.
  const view = /** @type {View | null} */ (table.view);
  if (view?.id !== audience?.stage.view.id) audience = view && new Audience(view, connect);
  if (view) audience?.show(view, lobby, seat, catalogue.answer?.games[view.game]);
  trouble = null;
  redraw();
}

/** @param {string | null} words */
function onTrouble(words, isShutOut = false) {
  trouble = words;
  if (isShutOut) audience = null;
  redraw();
}

function waiting() {
  const words = trouble ?? (table ? "Waiting for the GM to put a fight on the table." : "");
  const quick =
    table && !trouble && h("a", { class: "button", href: "quick.html" }, "Quick ruling");
  return h("p", { class: "waiting", role: "status" }, logo(null), words, quick);
}

keepDrawn(() => render(byId("app"), audience?.draw(trouble, slowPlay.draw()) ?? waiting()));
connect();
