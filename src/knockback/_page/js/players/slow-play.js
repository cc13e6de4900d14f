// For a player who comes and goes: what happened meanwhile, and a tab that says when to come back.

/** @import { PlayersScreen, PlayersView } from "../types.js" */

import { cross, heading } from "../ui/controls.js";
import { h } from "../ui/dom.js";

const AWAY_MS = 10 * 60_000; // anything shorter is a phone that dozed at the table
const READ_AS = "knockback-read";
const CALLER_AS = "knockback-calling";
const FIGHTS_REMEMBERED = 10;

/**
 * @param {PlayersScreen | null} screen
 * @returns {string}
 */
export function titleOf(screen) {
  const { view, seat } = screen ?? {};
  if (!view) return "Knockback: the players' screen";
  const [question] = seat?.hero.questions ?? [];
  const isUp = seat?.hero.may_act && view.turns.round > 0 && !seat.proposed && !seat.hero.waits;
  const wanted = question ? (question.options.length ? "choice" : "die") : isUp && "turn";
  return `${wanted ? `● Your ${wanted}! ` : ""}${view.name}: Knockback`;
}

export class SlowPlay {
  /** @type {PlayersView["log"]} */
  #missed = [];
  #missedMore = false;
  #isBack = true;
  #leftAt = Date.now();
  #tab = String(Math.random());
  /** @type {string | null} */
  #fight = null;

  constructor() {
    localStorage.setItem(CALLER_AS, this.#tab);
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#leftAt = Date.now();
      else {
        this.#isBack = this.#isBack || Date.now() - this.#leftAt > AWAY_MS;
        localStorage.setItem(CALLER_AS, this.#tab);
      }
    });
  }

  /** Of several tabs, only the one last looked at goes on listening for its turn. */
  get isCaller() {
    return localStorage.getItem(CALLER_AS) === this.#tab;
  }

  /**
   * What was missed is shown until it is put away, or the story goes on.
   * @param {PlayersView | null} view
   */
  see(view) {
    if (document.hidden || !view) return;
    /** @type {[string, number][]} each fight, and its last entry that this browser has shown */
    const marks = JSON.parse(localStorage.getItem(READ_AS) ?? "[]");
    const read = marks.find(([id]) => id === view.id)?.[1];
    const fresh = view.log.filter(({ version }) => read !== undefined && version > read);
    if (this.#isBack || view.id !== this.#fight) {
      this.#missed = fresh;
      this.#missedMore = fresh.length === view.log.length && Boolean(read);
    } else if (fresh.length) this.#missed = [];
    // An entry may since have been undone, or reworded.
    const wanted = new Set(this.#missed.map(({ version }) => version));
    this.#missed = view.log.filter(({ version }) => wanted.has(version));
    [this.#isBack, this.#fight] = [false, view.id];
    const latest = Math.max(read ?? 0, ...view.log.map(({ version }) => version));
    if (latest === read) return;
    const others = marks.filter(([id]) => id !== view.id).slice(1 - FIGHTS_REMEMBERED);
    localStorage.setItem(READ_AS, JSON.stringify([...others, [view.id, latest]]));
  }

  draw() {
    if (!this.#missed.length) return null;
    const lines = this.#missed.map(({ version, entry }) =>
      h("li", { key: version }, entry.headline),
    );
    return h(
      "section",
      { key: "missed", class: "panel missed", "aria-label": "While you were away" },
      heading(
        "While you were away",
        cross("Caught up", () => (this.#missed = [])),
      ),
      h("ol", { class: "scroll" }, this.#missedMore && h("li", { class: "hint" }, "…"), lines),
    );
  }
}
