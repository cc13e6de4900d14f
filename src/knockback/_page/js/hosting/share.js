// Putting a fight on the table, and the ways to that table: links, codes and seats.

/** @import { Hosting } from "../server/hosting.js" */
/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { SeatStatus } from "../types.js" */

import { stillButton } from "../map/still.js";
import { call } from "../server/api.js";
import { button, row, smallButton, toggleButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { classes, h } from "../ui/dom.js";
import { ownField } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { attempt } from "../ui/toast.js";
import { DiscordFold } from "./discord.js";
import { Links } from "./links.js";

const LOOK_MS = 2000;
const SEATS = ownField("seats_offered", "Offer seats", "flag", {
  help: "A player taps a hero, then plays its turn and rolls its dice from the phone.",
});
const TRUST = ownField("trust", "Trust all", "flag", {
  help: "Their attacks go ahead without your approval.",
});

/** @param {Hosting} hosting */
export function tableToggle(hosting) {
  const { isShown, state, fight } = hosting;
  const other = state?.shown ? `The players now see ${state.shown}.` : "The players see no fight.";
  return toggleButton(
    isShown ? "On the table" : "Put on the table",
    isShown,
    () => hosting.set({ shown: isShown ? null : fight.view.name }),
    {
      key: "shown",
      class: "shown",
      disabled: !state,
      title: isShown ? "The players see this fight. Press to take it off." : other,
    },
  );
}

/** @param {Hosting} hosting */
export function whatPlayersSee(hosting) {
  const words = hosting.isShown
    ? "The players see this fight, less who is hidden and the villains' numbers."
    : "The players do not see this fight yet.";
  return row(tableToggle(hosting), h("p", {}, words));
}

/** @param {LiveFight} fight */
export function noticeButton(fight) {
  const { notice } = fight.hosting;
  return (
    notice && button("Discord has stopped", () => share(fight), { class: "notice", title: notice })
  );
}

/** @param {LiveFight} fight */
export function share({ hosting, path }) {
  const links = new Links(path);
  const discord = new DiscordFold(Boolean(hosting.notice));
  const looking = setInterval(() => discord.look(), LOOK_MS);
  const dialog = openDialog({ title: "Share", kind: "share" }, () => {
    const form = new Form(links.sharing.refusal);
    return [
      discord.isUrgent && discord.draw(),
      whatPlayersSee(hosting),
      links.forPlayers(),
      seating(hosting, form),
      links.publicAddress(),
      !discord.isUrgent && discord.draw(),
      links.forGm(),
      h(
        "footer",
        {},
        form.problem(),
        stillButton(hosting.fight.view.name),
        h(
          "a",
          {
            class: "button primary",
            href: "players.html",
            target: "_blank",
            onclick: () => hosting.isShown || hosting.set({ shown: hosting.fight.view.name }),
          },
          "Open the players' screen",
        ),
      ),
    ];
  });
  dialog.closed.then(() => clearInterval(looking));
}

/**
 * @param {Hosting} hosting
 * @param {Form} form
 */
function seating(hosting, form) {
  const { state } = hosting;
  if (!state) return null;
  const fields = state.seats_offered || state.seats.length ? [SEATS, TRUST] : [SEATS];
  const rows = state.seats.map((seat) =>
    h(
      "li",
      { key: seat.id },
      h("span", {}, h("b", {}, seat.name), presence(seat, seat.who === null)),
      smallButton(
        "Free",
        () => attempt(() => call("DELETE", `/seats/${seat.id}`)),
        `Free the seat of ${seat.name}`,
      ),
    ),
  );
  return [
    form.inputs(fields, state, { explained: true, set: (changes) => hosting.set(changes) }),
    rows.length > 0 && h("ul", { class: "listing", "aria-label": "Seats" }, rows),
  ];
}

/**
 * Whether a seat's phone is listening.
 * @param {SeatStatus} seat
 */
export function presence({ connected }, isIdle = false) {
  return h(
    "small",
    { class: classes("presence", connected && "connected") },
    connected ? "connected" : "away",
    isIdle && ", with no hero on the table",
  );
}
