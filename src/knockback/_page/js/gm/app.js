// The GM's page, as its screens and dialogs know it.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Catalogue } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * @typedef {object} App
 * @property {Catalogue} catalogue
 * @property {LiveFight | null} fight the one that is open
 * @property {(name: string | null) => Promise<void>} open a fight, or the home screen
 */

/** @typedef {{draw: () => Child, close?: () => void}} Screen */

/** gm.js fills it in before anything is drawn. */
export const app = /** @type {App} */ ({ fight: null });
