// A player's fingers on the map: tap a target, lay an area, drag the arrow or their own figure.

/** @import { Gesture } from "../map/gestures.js" */
/** @import { Stage } from "../map/stage.js" */
/** @import { Point } from "../types.js" */
/** @import { Seat } from "./seat.js" */

import { arrows } from "../hit/arrows.js";
import { isReady, placesArea } from "../hit/draft.js";
import { aiming, placing } from "../hit/pointing.js";
import { isStanding } from "../hit/things.js";
import { idOn, isOn, propOn } from "../map/gestures.js";
import { mayStrike, strikeWall, throwReach } from "../props/wielding.js";
import { redraw } from "../ui/redraw.js";
import { tapProp } from "./props.js";

export class SeatTool {
  /**
   * @param {Stage} stage
   * @param {Seat} seat
   */
  constructor(stage, seat) {
    this.stage = stage;
    this.seat = seat;
    this.turn = seat.turn;
  }

  get #isPlacing() {
    const { seat, turn } = this;
    return seat.own.hero.may_attack && !turn.isMoving && placesArea(turn.draft, seat.view);
  }

  /** What it lays over the map. */
  overlay() {
    const { draft, targets } = this.turn;
    const reach = throwReach(this.stage, this.turn);
    return {
      tool: this.#isPlacing ? "play placing" : "play",
      picks: { ...draft, targets },
      isPicking: isReady(draft),
      ...((reach || isReady(draft)) && { sketch: [reach, arrows(this.stage, this.turn)] }),
    };
  }

  /**
   * @param {Point} point
   * @param {PointerEvent} event
   * @returns {Gesture}
   */
  begin(point, event) {
    const { seat, turn } = this;
    const isExact = turn.isMoving || this.#isPlacing;
    const id = this.stage.figureAt(point, event, isExact);
    const step = () => turn.startMove(point);
    if (id === seat.who) return { ...this.#carry(point), tap: () => this.#tapSelf() };
    if (turn.isMoving) return { tap: step };
    if (id !== null) return { tap: () => turn.pick(id) };
    if (this.#isPlacing) return placing(turn, point, isOn(event, ".blast"));
    if (isOn(event, ".aimable")) return aiming(turn);
    const prop = propOn(event, this.seat.view.props.filter(isStanding));
    if (prop) return { tap: () => tapProp(seat, prop) };
    const wall = seat.view.map.walls.find((each) => each.id === idOn(event.target, "wall"));
    if (wall && !wall.open && seat.own.hero.may_attack && mayStrike(turn))
      return { tap: () => strikeWall(turn, wall.id, null) };
    return isReady(turn.draft) || !seat.combatant(seat.who)?.at ? {} : { tap: step };
  }

  /** @param {KeyboardEvent} event on a figure or a prop */
  press(event) {
    const id = idOn(event.target, "token");
    const prop = propOn(event, this.seat.view.props.filter(isStanding));
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    if (prop) tapProp(this.seat, prop);
    else if (id !== null) this.turn.pick(id);
    redraw();
  }

  #tapSelf() {
    if (this.#isPlacing) this.turn.pick(this.seat.who);
  }

  /**
   * The move is only shown. The panel makes it.
   * @param {Point} grabbed
   * @returns {Gesture}
   */
  #carry(grabbed) {
    const { seat, turn } = this;
    const home = turn.moveTo ?? seat.combatant(seat.who)?.at ?? grabbed;
    return {
      drag: ([x, y]) => turn.startMove([home[0] + x - grabbed[0], home[1] + y - grabbed[1]]),
    };
  }
}
