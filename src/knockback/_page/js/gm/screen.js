// The GM's screen for one fight: the map, and the panels round it.

/** @import { PropTool } from "../props/tool.js" */
/** @import { State } from "../server/hosting.js" */
/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { View } from "../types.js" */

import { castPanel } from "../cast/panel.js";
import { PendingPanel } from "../dice/pending.js";
import { AreaTool } from "../ground/tool.js";
import { isReady } from "../hit/draft.js";
import { LineUp } from "../hit/line-up.js";
import { ProposalsPanel } from "../hosting/proposals.js";
import { labCorner } from "../lab/corner.js";
import { ReplayPanel } from "../lab/replay.js";
import { logPanel } from "../log/panel.js";
import { idOn } from "../map/gestures.js";
import { Stage } from "../map/stage.js";
import { inFight, takePortrait } from "../picture/portray.js";
import { follow } from "../server/events.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";
import { toast } from "../ui/toast.js";
import { WallTool } from "../walls/tool.js";
import { app } from "./app.js";
import { topBar } from "./bar.js";
import { watchKeys } from "./keys.js";
import { PlayTool } from "./play-tool.js";

export class Table {
  /** @type {string | null} */
  #trouble = null;
  /** @type {string | null} where the keyboard is wanted after the next drawing */
  #focusNext = null;
  #hadFocus = false;
  /** @type {Set<number>} the proposals that have been in the panel */
  #considered = new Set();

  /** @param {LiveFight} fight */
  constructor(fight) {
    this.fight = fight;
    this.lineUp = new LineUp(fight);
    this.pending = new PendingPanel(fight);
    this.proposals = new ProposalsPanel(this.lineUp);
    this.replay = new ReplayPanel(fight);
    this.stage = new Stage(fight.view, true, () => this.tool);
    this.playTool = new PlayTool(this);
    /** @type {PlayTool | WallTool | AreaTool | PropTool} */
    this.tool = this.playTool;
    fight.listeners.push((view) => this.stage.show(view));
    const stopKeys = watchKeys(this);
    let streamed = 0;
    const unfollow = follow(
      `${fight.path}/changes`,
      (/** @type {{view: View, hosting: State, notice?: string}} */ { view, hosting, notice }) => {
        // A fight that was deleted and restored has its old id, and may be at any revision.
        if (view.id !== fight.view.id || view.revision < streamed) return app.open(view.name);
        streamed = view.revision;
        fight.accept(view);
        fight.hosting.accept(hosting);
        fight.hosting.notice = notice ?? null;
        this.#offerProposal();
      },
      (trouble, isGone) => {
        if (isGone) streamed = Infinity;
        this.#trouble = trouble;
        redraw();
      },
    );
    this.close = () => {
      unfollow();
      stopKeys();
      this.replay.pause();
    };
  }

  /** @param {Table["tool"]} tool by default, back to play */
  use(tool = this.playTool) {
    this.tool = tool;
    this.lineUp.clear();
  }

  /** @param {string} pen "Walls" or "Areas" */
  drawWith(pen) {
    this.use(pen === "Walls" ? new WallTool(this) : new AreaTool(this));
  }

  draw() {
    const { fight, lineUp, stage } = this;
    const { draft } = lineUp;
    const { pending } = fight.view;
    if (draft.attacker !== null) this.tool = this.playTool; // a pick, or Edit this hit
    const { tool } = this;
    this.#hadFocus = Boolean(document.activeElement?.closest(".table"));
    const map = stage.draw({
      tool: tool.name,
      hint: tool.hint(),
      sketch: tool.sketch(),
      picks: { ...draft, targets: lineUp.targets, setsAltitude: true },
      isPicking: draft.attacker !== null,
      trouble: this.#trouble,
      isBusy: fight.isBusy,
    });
    return h(
      "div",
      {
        key: fight.view.id,
        class: "table",
        ondrop: (/** @type {DragEvent} */ event) => this.#drop(event),
        appear: () => scrollTo(0, 0), // the home screen may have been scrolled
        drawn: (/** @type {Element} */ root) => this.#refocus(root),
      },
      topBar(this),
      castPanel(this),
      map,
      h(
        "div",
        { class: "side" },
        this.replay.draw(),
        this.proposals.draw(),
        pending && this.pending.draw(pending),
        !(pending && tool === this.playTool) && tool.panel(),
        logPanel(lineUp, labCorner(fight)),
      ),
    );
  }

  /** @param {DragEvent} event a picture on a figure or its row is a portrait, and not the map */
  #drop(event) {
    const who = idOn(event.target, "token") ?? idOn(event.target, "who");
    return who !== null && takePortrait(event, inFight(this.fight, who));
  }

  /** A player's attack comes up by itself, once, unless the GM is in the middle of something. */
  #offerProposal() {
    const { fight, lineUp, tool } = this;
    const next = fight.hosting.proposals.find(
      ({ id, action }) => action.do === "attack" && !this.#considered.has(id),
    );
    if (!next || fight.view.pending) return;
    this.#considered.add(next.id);
    if (tool === this.playTool && !isReady(lineUp.draft)) lineUp.consider(next);
  }

  /**
   * If what had the focus is gone, the cast is where the keyboard is next wanted.
   * @param {Element} root
   */
  #refocus(root) {
    const isLost = this.#hadFocus && document.activeElement === document.body;
    const wanted = this.#focusNext
      ? [this.#focusNext]
      : isLost
        ? [".up > .nameplate", ".nameplate"]
        : [];
    const [next] = wanted.flatMap((selector) => root.querySelector(selector) ?? []);
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    this.#focusNext = null;
  }

  /**
   * @param {number} id
   * @param {MouseEvent | KeyboardEvent} event
   */
  pick(id, { detail, shiftKey, type }) {
    const { lineUp, fight } = this;
    if (fight.view.pending) return toast("Finish or cancel the waiting dice first.");
    lineUp.pick(id, shiftKey);
    const byKeyboard = type === "keydown" || (type === "click" && detail === 0);
    const isLast = isReady(lineUp.draft) && !shiftKey && !lineUp.draft.several;
    if (byKeyboard && isLast) this.#focusNext = ".hit .big";
  }
}
