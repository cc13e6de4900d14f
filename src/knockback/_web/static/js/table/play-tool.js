// The table in play: pick and drag figures, open doors, and drag the arrow to aim.

/** @import { LineUp } from "../hit/line-up.js" */
/** @import { Gesture } from "../map/gestures.js" */
/** @import { Stage } from "../map/stage.js" */
/** @import { Point } from "../types.js" */

import { arrows } from "../hit/arrows.js";
import { isReady, placesArea, withAim } from "../hit/draft.js";
import { hitPanel } from "../hit/panel.js";
import { editAltitude } from "../map/altitude.js";
import { idOn } from "../map/gestures.js";
import { redraw } from "../ui/redraw.js";
import { placing, tappedAttacker } from "./placing.js";

/** @type {Record<string, Point>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class PlayTool {
  keys = { r: () => this.#roll("ours"), d: () => this.#roll("real") };

  /**
   * @param {Stage} stage
   * @param {LineUp} lineUp
   * @param {(id: number, event: MouseEvent | KeyboardEvent) => void} pick
   */
  constructor(stage, lineUp, pick) {
    this.stage = stage;
    this.lineUp = lineUp;
    this.fight = lineUp.fight;
    this.pick = pick;
  }

  get name() {
    return this.#isPlacing ? "play placing" : "play";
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
    if (combatants.length < 2) return "Add two combatants to begin";
    return draft.attacker === null ? "Pick the attacker" : "Now pick the target";
  }

  panel() {
    return hitPanel(this.lineUp);
  }

  sketch() {
    return arrows(this.stage, this.lineUp);
  }

  /**
   * @param {Point} point
   * @param {PointerEvent} event
   * @returns {Gesture}
   */
  begin(point, { target }) {
    const id = idOn(target, "token");
    const isOn = (/** @type {string} */ selector) =>
      target instanceof Element && target.closest(selector) !== null;
    const figure = this.fight.combatant(id);
    if (figure) {
      const tap = (/** @type {PointerEvent} */ event) =>
        isOn(".altitude") && !this.#isAimedAt(figure.id)
          ? editAltitude(this.fight, figure)
          : this.#tap(figure.id, event);
      return { tap, ...this.#carry(figure.id, point) };
    }
    if (this.#isPlacing) return placing(this.lineUp, point, isOn(".blast"));
    if (isOn(".aimable") && !this.fight.view.pending)
      return { drag: (at, event) => this.#aim(at, event) };
    return { tap: () => this.#toggleDoor(idOn(target, "wall")) };
  }

  /** @param {KeyboardEvent} event on a figure or a door */
  press(event) {
    const figure = this.fight.combatant(idOn(event.target, "token"));
    const step = STEPS[event.key];
    if (event.key === "Enter" || event.key === " ") {
      if (figure) this.#tap(figure.id, event);
      else this.#toggleDoor(idOn(event.target, "wall"));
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
    if (!(this.#isPlacing && tappedAttacker(this.lineUp, id))) this.pick(id, event);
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
    return {
      drag: (point) => carried.set(id, moved(point)),
      drop: (point, { altKey }) => this.#place(id, moved(point), !altKey),
      cancel: () => carried.delete(id),
    };
  }

  /**
   * Back onto the target, or onto the attacker, is back to straight away.
   * @param {Point} point
   * @param {PointerEvent} event
   */
  #aim(point, { clientX, clientY }) {
    const over = idOn(document.elementFromPoint(clientX, clientY), "token");
    this.lineUp.change((draft) => {
      if (over === null) return withAim(draft, { aim: { point } });
      const isInHit = over === draft.attacker || draft.targets.includes(over);
      return withAim(draft, { aim: isInHit ? null : { combatant: over } });
    });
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

  /** @param {number | null} id */
  #toggleDoor(id) {
    const wall = this.fight.view.map.walls.find((each) => each.id === id);
    if (wall?.kind !== "door" && !wall?.open) return;
    this.fight.act({ do: "edit_walls", ids: [id], changes: { open: !wall.open } });
  }
}
