// One fight on a player's screen: a TV that watches, or a phone with a seat.

/** @import { GameEntry, Lobby, OwnSeat, Sheet, View } from "../types.js" */

import { castList } from "../cast/group.js";
import { nameplate } from "../cast/rows.js";
import { sharedArrows } from "../hit/arrows.js";
import { storyPanel } from "../log/story.js";
import { Stage } from "../map/stage.js";
import { JoinPanel } from "../seat/join.js";
import { seatPanels } from "../seat/panels.js";
import { Seat } from "../seat/seat.js";
import { SeatTool } from "../seat/tool.js";
import { heading, logo, row } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { idleWords, newsOf } from "./banner.js";

export class Audience {
  /** @type {Seat | null} */
  seat = null;
  /** @type {Lobby} */
  lobby = { fight: null, heroes: [], awaited: [], arrow: null };
  #isSeated = false;

  /**
   * @param {View} view
   * @param {() => void} onJoin
   */
  constructor(view, onJoin) {
    this.stage = new Stage(view, false, () => this.#tool);
    this.joining = new JoinPanel(onJoin);
  }

  /** @returns {SeatTool | null} */
  get #tool() {
    return this.seat?.mayAct ? new SeatTool(this.stage, this.seat) : null;
  }

  /**
   * @param {View} view
   * @param {Lobby} lobby
   * @param {OwnSeat | null} own
   * @param {GameEntry} [game] once the catalogue has come
   */
  show(view, lobby, own, game) {
    this.lobby = lobby;
    this.#isSeated = Boolean(own);
    if (!own || !game) this.seat = null;
    else if (this.seat?.who === own.hero.who) this.seat.accept(view, own);
    else this.seat = new Seat(game, view, own);
    this.stage.show(this.seat?.view ?? view);
  }

  /**
   * @param {string | null} trouble
   * @param {import("../ui/dom.js").Child} missed what happened while the player was away
   */
  draw(trouble, missed) {
    const { stage, seat, lobby } = this;
    const { view } = stage;
    stage.carried.clear();
    if (seat?.turn.moveTo) stage.carried.set(seat.who, seat.turn.moveTo);
    const { sketch = sharedArrows(stage, lobby.arrow), ...overlay } = this.#tool?.overlay() ?? {};
    return h(
      "div",
      {
        key: view.id,
        class: classes("table audience", seat && "seated", stage.isBare && "mapless"),
      },
      h(
        "header",
        { class: "bar" },
        logo(null),
        h("h1", {}, view.name),
        h("a", { class: "button", href: "quick.html" }, "Quick ruling"),
      ),
      stage.draw({
        news: newsOf(view, lobby, seat?.who ?? null),
        idle: idleWords(view),
        sketch,
        trouble,
        ...overlay,
      }),
      h(
        "div",
        { class: "side" },
        missed,
        seat ? seatPanels(seat) : !this.#isSeated && this.joining.draw(lobby.heroes),
        castPanel(view, lobby),
        logPanel(view),
      ),
    );
  }
}

/**
 * @param {View} view
 * @param {Lobby} lobby
 */
function castPanel(view, { awaited }) {
  const content = (/** @type {Sheet} */ combatant) => {
    const chips = view.status[combatant.id].tags.map((label) =>
      h("span", { class: "chip" }, label),
    );
    const note = awaited.includes(combatant.id) && h("em", {}, "awaited");
    return [
      h("div", { class: "nameplate" }, nameplate(view, combatant, note)),
      chips.length > 0 && row(chips),
    ];
  };
  const { round, up } = view.turns;
  return h(
    "section",
    { class: "panel roll-call", "aria-label": "Combatants" },
    heading(round ? `Round ${round}` : "The cast"),
    castList(view, content, ({ id }) => (up.length === 1 && id === up[0]) || awaited.includes(id)),
  );
}

/** @param {View} view */
function logPanel({ log }) {
  const lines = [...log].reverse().map(({ version, entry: { blows, headline } }, index) => {
    const kind = classes(Boolean(blows?.length) && "blow", !index && "last");
    return h("li", { key: version, class: kind }, headline);
  });
  return storyPanel(lines);
}
