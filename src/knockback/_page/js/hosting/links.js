// How far the table reaches, and the links and codes that lead to it.

/** @import { Link, Sharing } from "../types.js" */

import { call } from "../server/api.js";
import { Lookup } from "../server/lookup.js";
import { keepGmToken } from "../server/token.js";
import { copy } from "../ui/clipboard.js";
import {
  fold,
  hint,
  labelled,
  menu,
  row,
  smallButton,
  toggleButton,
  warning,
} from "../ui/controls.js";
import { h, svg } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";
import { attempt } from "../ui/toast.js";
import { addressBox } from "./address-box.js";

const NO_NETWORK = "This machine is on no network.";

export class Links {
  /** @type {string | null} another of this machine's */
  #address = null;
  #changes = 0;
  #publicBox = addressBox("Public address", "https://", "Use it", (public_url) =>
    this.#set({ public_url }),
  );

  /** @param {string} path of the fight */
  constructor(path) {
    /** @type {Lookup<Sharing>} */
    this.sharing = new Lookup(
      ({ address }) => call("GET", `${path}/sharing`, { query: { address } }),
      redraw,
    );
  }

  /** The players' link, and whether phones on this network are let in. */
  forPlayers() {
    this.sharing.ask({ address: this.#address, changes: this.#changes });
    if (!this.sharing.answer) return null;
    const { players, addresses, lan, public_url } = this.sharing.answer;
    const choices = [...(public_url ? [["", public_url]] : []), ...addresses.map((a) => [a, a])];
    const choice = menu(
      choices,
      this.#address ?? choices[0]?.[0],
      (address) => (this.#address = address || null),
    );
    const shut = public_url
      ? "They now come by the public address."
      : "Only this machine can connect.";
    const open = addresses.length ? "Phones and TVs on this network can connect." : NO_NETWORK;
    const toggle = () => this.#mayShutOut(lan) && attempt(() => this.#set({ lan: !lan }));
    return [
      h(
        "div",
        { key: "lan", class: "row" },
        toggleButton("Let phones in", lan, toggle, { class: "shown" }),
        h("p", {}, lan ? open : shut),
      ),
      players && linkCard(players, "the players' screen", "Players scan this. On a TV, type"),
      choices.length > 1 && labelled("If phones cannot connect, try another address", choice),
    ];
  }

  forGm() {
    const gm = this.sharing.answer?.gm;
    return (
      gm &&
      fold(
        "The GM's link, for a tablet",
        warning("It can see and change everything. Keep it to yourself."),
        linkCard(gm, "the GM's link", gm.short ? "Scan this, or type" : "Scan this."),
      )
    );
  }

  publicAddress() {
    if (!this.sharing.answer) return null;
    const { public_url } = this.sharing.answer;
    const stop = () => attempt(() => this.#set({ public_url: null }));
    const isHere = public_url && location.href.startsWith(`${public_url}/`);
    return fold(
      "Play over the internet",
      public_url
        ? row(
            h("p", {}, "The links lead to ", h("b", {}, public_url)),
            !isHere && smallButton("Stop using it", stop),
          )
        : [hint("Start a tunnel to this table, and paste its address here."), this.#publicBox()],
    );
  }

  /** @param {boolean} lan */
  #mayShutOut(lan) {
    const isOnLan = this.sharing.answer?.addresses.includes(location.hostname);
    return !(lan && isOnLan) || confirm("That shuts this device out too. Go on?");
  }

  /** @param {{lan?: boolean, public_url?: string | null}} body */
  async #set(body) {
    // Once there is a public address, this page too needs the token.
    if (body.public_url) keepGmToken((await call("POST", "/sharing", { body: {} })).token);
    await call("POST", "/sharing", { body });
    this.#address = null;
    this.#changes++;
  }
}

/**
 * @param {Link} link
 * @param {string} name
 * @param {string} words
 */
function linkCard({ short, qr, url }, name, words) {
  const squares = qr.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  const side = qr.length + 8;
  const props = {
    class: "qr",
    viewBox: `-4 -4 ${side} ${side}`,
    role: "img",
    "aria-label": `QR code of ${name}`,
  };
  return h(
    "div",
    { key: name, class: "link-card" },
    svg("svg", props, svg("path", { d: squares.join("") })),
    h(
      "p",
      {},
      words,
      short && h("a", { href: url, target: "_blank" }, short),
      smallButton("Copy the link", () => copy(Promise.resolve(url), "Copied.")),
    ),
  );
}
