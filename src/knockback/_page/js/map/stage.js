// The map, as both screens draw it.

/** @import { Logged, Point, View } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Tool } from "./gestures.js" */
/** @import { Picks } from "./tokens.js" */

import { isFlat, relief, reliefLabels } from "../ground/relief.js";
import { PropLayer } from "../props/layer.js";
import { showThrows } from "../props/smashing.js";
import { button } from "../ui/controls.js";
import { classes, create, h, render, svg } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";
import { backdrop, grid } from "./backdrop.js";
import { showBlast } from "./blast.js";
import { Camera } from "./camera.js";
import { Flight } from "./flight.js";
import { idOn, isOn, watchPointers } from "./gestures.js";
import { rulers } from "./ruler.js";
import { distance } from "./shapes.js";
import { tokens } from "./tokens.js";
import { wallShapes } from "./walls.js";

const ZOOM_STEP = 1.4;
const SENTENCES_IN_STRIP = 3; // the players' banner is under the map
const LONG_HEADLINE = 220;
const FINGER_PIXELS = 44;

/**
 * What a screen lays over the map.
 * @typedef {object} Overlay
 * @property {string} [tool] the name of the one in use, as a class
 * @property {string | null} [hint]
 * @property {Child} [sketch] in feet, under the figures
 * @property {Picks} [picks]
 * @property {boolean} [isPicking] a hit is being set up, so the last one's traces go
 * @property {string | null} [news] for the banner, in place of the last blow
 * @property {string | null} [idle] for the banner, when it has nothing else to say
 * @property {string | null} trouble
 * @property {boolean} [isBusy]
 */

/** @param {string} name */
const layer = (name) => create(svg("g", { class: name }));

/**
 * Whether it has just been done or redone. One that someone's unhiding brings to light is old.
 * @param {Logged} last
 * @param {View} view
 * @param {View} before
 */
function isNew({ version }, view, before) {
  const isLater = version > (before.log.at(-1)?.version ?? 0);
  return (
    version === view.version || (isLater && view.combatants.length === before.combatants.length)
  );
}

export class Stage {
  /** @type {Map<number, Point>} figures that are drawn away from their place, while being moved */
  carried = new Map();
  props = new PropLayer();
  layers = {
    ground: layer("floor"),
    relief: layer("relief"),
    grid: layer("squares"),
    walls: layer("walls"),
    props: this.props.element,
    places: layer("places"),
    trail: layer("traces"),
    sketch: layer("sketch"),
    tokens: layer("figures"),
    rulers: layer("rulers"),
    effects: layer("effects"),
  };
  canvas = create(svg("svg", { role: "group", "aria-label": "Map" }, Object.values(this.layers)));
  camera = new Camera(this.canvas, redraw);
  /** @type {string | null} of the blow that has just been struck */
  #headline = null;
  #wasPicking = false;

  /**
   * @param {View} view
   * @param {boolean} isGm
   * @param {() => Tool | null} currentTool
   */
  constructor(view, isGm, currentTool = () => null) {
    this.view = view;
    this.isGm = isGm;
    watchPointers(this.camera, currentTool);
    this.#drawFixtures();
    this.camera.frame(view);
  }

  /**
   * Take a newer view, and play any blow that it brings.
   * @param {View} view
   */
  show(view) {
    const before = this.view;
    this.view = view;
    if (view.version === before.version) return;
    const { walls, areas, ...board } = view.map;
    const { walls: oldWalls, areas: oldAreas, ...oldBoard } = before.map;
    if (view.map !== before.map || view.units !== before.units) this.#drawFixtures();
    this.#follow(before, JSON.stringify(board) !== JSON.stringify(oldBoard));

    this.layers.trail.replaceChildren();
    for (const moving of [this.layers.tokens, this.layers.props])
      for (const flight of moving.getAnimations({ subtree: true })) flight.cancel();
    const last = view.log.at(-1);
    const {
      blows = [],
      blast,
      headline = null,
    } = last && isNew(last, view, before) ? last.entry : {};
    // A sentence for everyone in an area would hide the map. The log has them.
    const most = this.isGm ? 1 : SENTENCES_IN_STRIP;
    const cast = new Set(view.combatants.map(({ id }) => id));
    const people = blows.filter(({ target }) => cast.has(target)).length;
    const count = blast && people > most && `The ${blast.shape} catches ${people}!`;
    this.#headline = count || (blows.length ? headline : null);
    const standing = new Set(walls.map(({ id }) => id));
    const broken = oldWalls.filter(({ id }) => !standing.has(id));
    if (blast) showBlast(this, blast, view.version);
    const delay = blows.length ? showThrows(this, before) : 0;
    const struck = new Set(blows.map(({ target }) => target));
    const props = before.props.filter(({ id, held_by }) => !held_by && !struck.has(id));
    for (const blow of blows) {
      const variety = view.version + blow.target;
      const occasion = { broken, props, delay, variety, inBlast: Boolean(blast) };
      if (blow.start && blow.end) new Flight(this, blow, blow.start, blow.end, occasion).show();
    }
  }

  /** Whether the fight is played with no map. */
  get isBare() {
    const { map, combatants, props } = this.view;
    const isBlank = !map.walls.length && !props.length && !map.picture && isFlat(map);
    return isBlank && combatants.length > 0 && !combatants.some(({ at }) => at);
  }

  /** @param {Overlay} overlay */
  draw({ tool, hint, sketch, picks, isPicking = false, news, idle, trouble, isBusy }) {
    const { view, camera, layers, isBare } = this;
    const { picture, width_ft, height_ft } = view.map;
    if (isPicking && !this.#wasPicking) this.#headline = null;
    this.#wasPicking = isPicking;
    render(layers.ground, backdrop(view));
    render(layers.grid, grid(view.map, camera));
    this.props.draw(this, picks);
    render(layers.places, reliefLabels(view.map, camera, view.units));
    render(layers.rulers, rulers(this));
    render(layers.sketch, sketch);
    render(layers.tokens, tokens(view, this.carried, camera.scale, picks));
    layers.trail.classList.toggle("faded", isPicking);

    // With no map to show, the last blow has the stage to itself.
    const lastBlow = view.log.filter(({ entry }) => entry.blows?.length).at(-1)?.entry.headline;
    const blow = isBare ? lastBlow : this.#headline;
    const words = news ?? blow ?? (isBare ? "No map needed: the fight is in the list." : idle);
    const isBlow = words === blow;
    const kind = classes(!isBlow && "plain", (words?.length ?? 0) > LONG_HEADLINE && "long");
    const splash = words && h("p", { key: isBlow ? view.version : "plain", class: kind }, words);
    return h(
      "main",
      {
        class: classes(
          "stage",
          tool,
          isBare && "bare",
          picture && "pictured",
          camera.isFitted && "fitted",
          Boolean(width_ft && height_ft) && "bounded",
        ),
      },
      this.canvas,
      hint && h("p", { class: "caption" }, hint),
      trouble && h("p", { class: "trouble", role: "alert" }, trouble),
      isBusy && !trouble && h("p", { class: "trouble slow" }, "Waiting for the server…"),
      h("div", { class: "splash", role: "status" }, splash),
      h(
        "div",
        { class: "zoom" },
        h("button", { "aria-label": "Zoom in", onclick: () => camera.zoom(ZOOM_STEP) }, "+"),
        h("button", { "aria-label": "Zoom out", onclick: () => camera.zoom(1 / ZOOM_STEP) }, "−"),
        button("Fit", () => camera.fit()),
      ),
    );
  }

  /**
   * The figure that a pointer has gone down on. A finger gets the nearest one within its width.
   * @param {Point} point
   * @param {PointerEvent} event
   * @param {boolean} isExact the ground beside a figure has a use of its own
   */
  figureAt(point, event, isExact) {
    const id = idOn(event.target, "token");
    const isOnOther =
      id === null && (isExact || isOn(event, ".aimable, .prop, [data-wall][role=button]"));
    if (event.pointerType !== "touch" || isOnOther || isOn(event, ".altitude, .emblem")) return id;
    const [nearest] = this.view.combatants
      .flatMap(({ id, at }) => (at ? { id, gap: distance(this.carried.get(id) ?? at, point) } : []))
      .filter(({ gap }) => gap * this.camera.scale <= FINGER_PIXELS / 2)
      .sort((a, b) => a.gap - b.gap);
    return nearest?.id ?? id;
  }

  /** @param {number} id */
  tokenOf(id) {
    return this.layers.tokens.querySelector(`[data-token="${id}"]`) ?? this.props.shapeOf(id);
  }

  /** There may be thousands of walls and areas, so they are drawn only when they change. */
  #drawFixtures() {
    const { map } = this.view;
    render(this.layers.relief, relief(map));
    render(this.layers.walls, wallShapes(map, this.isGm, this.view.units));
  }

  /**
   * The players' map follows the action. The GM's holds still, unless someone would be lost.
   * @param {View} before
   * @param {boolean} isNewBoard
   */
  #follow(before, isNewBoard) {
    const { camera, view } = this;
    const stood = new Map(before.combatants.map(({ id, at }) => [id, String(at)]));
    const isLost = view.combatants.some(
      ({ id, at }) =>
        at && !view.status[id].off_map && String(at) !== stood.get(id) && !camera.sees(at),
    );
    camera.frame(view);
    if (isNewBoard || isLost || (!this.isGm && camera.isFitted)) camera.fit();
  }
}
