// Passing messages.

import { refusalOf } from "../server/refusal.js";
import { button, cross } from "./controls.js";
import { byId, h, render } from "./dom.js";

/** @typedef {{label: string, run: () => unknown}} Offer */

const TOAST_MS = 7000;
const OFFER_MS = 15_000;

let timer = 0;
let hasOffer = false;

/**
 * An offer never takes the focus, so that no stray key accepts it.
 * @param {string} message
 * @param {Offer} [offer]
 */
export function toast(message, offer) {
  const accept = () => {
    dismissToast();
    offer?.run();
  };
  const shelf = byId("toasts");
  dismissToast(); // shown afresh, so that it is above any dialog
  render(
    shelf,
    h(
      "div",
      { class: "toast abreast" },
      h("span", {}, message),
      offer && button(offer.label, accept, { class: "primary" }),
      cross("Dismiss", dismissToast),
    ),
  );
  shelf.togglePopover?.(true);
  hasOffer = Boolean(offer);
  timer = setTimeout(dismissToast, offer ? OFFER_MS : TOAST_MS);
}

export function dismissToast() {
  clearTimeout(timer);
  render(byId("toasts"));
  byId("toasts").togglePopover?.(false);
}

/** For when what an offer was about has changed. */
export function withdrawOffer() {
  if (hasOffer) dismissToast();
}

/**
 * Run something, and show a refusal instead of throwing it. One that the GM may overrule is
 * offered again with `force`.
 * @template Result
 * @param {(force: boolean) => Promise<Result>} run
 * @returns {Promise<Result | undefined>}
 */
export async function attempt(run, force = false) {
  try {
    return await run(force);
  } catch (error) {
    const refusal = refusalOf(error);
    const offer = { label: "Do it anyway", run: () => attempt(run, true) };
    toast(refusal.worded(), refusal.canForce ? offer : undefined);
  }
}
