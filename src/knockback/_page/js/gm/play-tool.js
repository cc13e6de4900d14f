// The table in play: pick and drag figures, open doors, and drag the arrow to aim.

/** @import { Gesture } from "../map/gestures.js" */
/** @import { Point, Prop } from "../types.js" */

import { arrows } from "../hit/arrows.js";
import { isReady, placesArea } from "../hit/draft.js";
import { hitPanel } from "../hit/panel.js";
import { aiming, placing, tappedAttacker } from "../hit/pointing.js";
import { isStanding } from "../hit/things.js";
import { editAltitude } from "../map/altitude.js";
import { idOn, isOn, propOn } from "../map/gestures.js";
import { distance } from "../map/shapes.js";
import { dragging } from "../props/handling.js";
import { PropTool } from "../props/tool.js";
import { aimedAt, mayStrike, offerLift, strikeWall, throwReach } from "../props/wielding.js";
import { redraw } from "../ui/redraw.js";
import { STEPS, TableTool } from "./tool.js";

export class PlayTool extends TableTool {
  keys = { r: () => this.#roll("ours"), d: () => this.#roll("real") };

  get name() {
    return this.#isPlacing ? "play placing" : this.#isStriking ? "play striking" : "play";
  }

  get #isStriking() {
    return !this.fight.view.pending && mayStrike(this.lineUp);
  }

  get #isPlacing() {
    const { view } = this.fight;
    return !view.pending && placesArea(this.lineUp.draft, view);
  }

  hint() {
    const { draft } = this.lineUp;
    const { combatants, pending } = this.fight.view;
    if (pending) return "Waiting for dice";
    if (isReady(draft)) return null;
    if (this.#isPlacing) return "Now click where it strikes";
    if (combatants.length < 2 && draft.attacker === null) return "Add two combatants to begin";
    return draft.attacker === null ? "Pick the attacker" : "Now pick the target";
  }

  panel() {
    return hitPanel(this.lineUp);
  }

  sketch() {
    return [throwReach(this.stage, this.lineUp), arrows(this.stage, this.lineUp)];
  }

  /**
   * @param {Point} point
   * @param {PointerEvent} down
   * @returns {Gesture}
   */
  begin(point, down) {
    const figure = this.fight.combatant(this.stage.figureAt(point, down, this.#isPlacing));
    if (figure) {
      const tap = (/** @type {PointerEvent} */ event) =>
        isOn(down, ".altitude") && !this.#isAimedAt(figure.id)
          ? editAltitude(this.fight, figure)
          : this.#tap(figure.id, event);
      return { tap, ...this.#carry(figure.id, point) };
    }
    if (this.#isPlacing) return placing(this.lineUp, point, isOn(down, ".blast"));
    if (isOn(down, ".aimable") && !this.fight.view.pending) return aiming(this.lineUp);
    const prop = propOn(down, this.fight.view.props);
    if (!prop) return { tap: () => this.#tapWall(idOn(down.target, "wall"), point) };
    const tap = (/** @type {PointerEvent} */ event) => this.#tapProp(prop, event);
    return { tap, ...dragging(this, prop, point) };
  }

  /** @param {KeyboardEvent} event on a figure, a prop or a door */
  press(event) {
    const figure = this.fight.combatant(idOn(event.target, "token"));
    const step = STEPS[event.key.toLowerCase()];
    if (event.key === "Enter" || event.key === " ") {
      const prop = propOn(event, this.fight.view.props);
      if (figure) this.#tap(figure.id, event);
      else if (prop) this.#tapProp(prop, event);
      else this.#tapWall(idOn(event.target, "wall"), null);
      redraw();
    } else if (event.key === "a" && figure && !event.ctrlKey && !event.metaKey) {
      editAltitude(this.fight, figure);
    } else if (step && figure?.at) {
      // A step starts where the one before it will end.
      const [x, y] = this.stage.carried.get(figure.id) ?? figure.at;
      const square = this.fight.view.map.grid_ft;
      this.#place(figure.id, [x + step[0] * square, y + step[1] * square], true);
    } else return;
    event.preventDefault();
  }

  /**
   * While a target is being looked for, all of a figure picks it, its altitude too.
   * @param {number} id
   */
  #isAimedAt(id) {
    const { attacker, targets } = this.lineUp.draft;
    return attacker !== null && attacker !== id && !targets.includes(id);
  }

  /**
   * @param {number} id
   * @param {MouseEvent | KeyboardEvent} event
   */
  #tap(id, event) {
    if (!(this.#isPlacing && tappedAttacker(this.lineUp, id))) this.table.pick(id, event);
  }

  /** @param {"ours" | "real"} dice */
  #roll(dice) {
    const form = /** @type {HTMLFormElement | null} */ (document.querySelector("form.hit"));
    if (form?.reportValidity()) this.lineUp.roll(dice);
  }

  /**
   * @param {number} id
   * @param {Point} grabbed
   * @returns {Gesture}
   */
  #carry(id, grabbed) {
    const { carried } = this.stage;
    const home = this.fight.combatant(id)?.at ?? grabbed;
    /** @type {(point: Point) => Point} */
    const moved = ([x, y]) => [home[0] + x - grabbed[0], home[1] + y - grabbed[1]];
    /** @type {Gesture["drop"]} */
    const drop = (point, { altKey }) => {
      const { snap, grid_ft } = this.fight.view.map;
      // It would snap back to where it stands, which is no move to log.
      if (snap && !altKey && distance(point, grabbed) < grid_ft / 2) carried.delete(id);
      else this.#place(id, moved(point), !altKey);
    };
    return {
      drag: (point) => carried.set(id, moved(point)),
      drop,
      cancel: () => carried.delete(id),
    };
  }

  /**
   * The figure is drawn there until the server has answered.
   * @param {number} who
   * @param {Point} to
   * @param {boolean} snap
   */
  async #place(who, to, snap) {
    const { carried } = this.stage;
    carried.set(who, to);
    await this.fight.act({ do: "move", who, to, free: true, snap });
    if (carried.get(who) === to) carried.delete(who);
    redraw();
  }

  /**
   * @param {Prop} prop
   * @param {MouseEvent | KeyboardEvent} event
   */
  #tapProp(prop, event) {
    const { lineUp, fight } = this;
    if (lineUp.draft.attacker === null || !isStanding(prop))
      this.table.use(new PropTool(this.table, prop.id));
    else if (!fight.game.hits_props) offerLift(lineUp, prop, (deed) => lineUp.lift(deed));
    else if (fight.view.pending || event.shiftKey || !aimedAt(lineUp, prop.id))
      this.table.pick(prop.id, event);
  }

  /**
   * @param {number | null} id
   * @param {Point | null} point
   */
  #tapWall(id, point) {
    const wall = this.fight.view.map.walls.find((each) => each.id === id);
    if (wall && !wall.open && this.#isStriking) return strikeWall(this.lineUp, wall.id, point);
    if (wall?.kind !== "door" && !wall?.open) return;
    this.fight.act({ do: "edit_walls", ids: [id], changes: { open: !wall.open } });
  }
}
