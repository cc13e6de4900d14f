// Small things that every window of the site remembers. Losing one loses no fight.

import { redraw } from "../ui/redraw.js";
import { ownName } from "./place.js";

/** @typedef {"changed" | "backed up" | "hit waits"} Note */

/** @param {Note} name */
export function noted(name) {
  try {
    return localStorage.getItem(ownName(name));
  } catch {
    return null; // storage is barred, which the first request reports
  }
}

/**
 * @param {Note} name
 * @param {string | number | null} value
 */
export function note(name, value) {
  try {
    if (value === null) localStorage.removeItem(ownName(name));
    else localStorage.setItem(ownName(name), String(value));
  } catch {}
}

addEventListener("storage", redraw);
