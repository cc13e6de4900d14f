// The GM's page: the home screen, or the fight that the address names.

/** @import { Screen } from "./gm/app.js" */

import { app } from "./gm/app.js";
import { Table } from "./gm/screen.js";
import { linkTo } from "./home/fights.js";
import { homeScreen } from "./home/home.js";
import { acceptDrops } from "./importing/receive.js";
import { call, fightPath } from "./server/api.js";
import { LiveFight } from "./server/live-fight.js";
import { refusalOf } from "./server/refusal.js";
import { problem } from "./ui/controls.js";
import { closeDialogs } from "./ui/dialog.js";
import { byId, render } from "./ui/dom.js";
import { keepDrawn, redraw } from "./ui/redraw.js";
import { attempt, withdrawOffer } from "./ui/toast.js";

Object.assign(app, { catalogue: await call("GET", "/catalogue").catch(shutOut), open });
/** @type {Screen | undefined} */
let screen;
let visits = 0;

/**
 * The page goes no further.
 * @param {unknown} error
 */
function shutOut(error) {
  const { field, message } = refusalOf(error);
  const ended =
    "This link has ended, or is not the GM's. Use the one that knockback serve printed.";
  render(byId("app"), problem(field === "token" ? ended : message));
  return new Promise(() => {});
}

/** @param {string | null} name */
function open(name) {
  if ((location.hash || "#") !== linkTo(name)) history.pushState(null, "", linkTo(name));
  return route();
}

async function route() {
  const visit = ++visits;
  const name = new URLSearchParams(`name=${location.hash.slice(1)}`).get("name");
  const view = name && (await attempt(() => call("GET", fightPath(name))));
  if (visit !== visits) return;
  screen?.close?.();
  closeDialogs();
  withdrawOffer();
  app.fight = view ? new LiveFight(view, app.catalogue) : null;
  screen = app.fight ? new Table(app.fight) : homeScreen();
  document.title = view ? `${view.name}: Knockback` : "Knockback";
  redraw();
}

keepDrawn(() => render(byId("app"), screen?.draw()));
acceptDrops();
addEventListener("hashchange", route);
await route();
