// The props that a player can get at.

/** @import { Prop } from "../types.js" */
/** @import { Seat } from "./seat.js" */

import { called } from "../hit/things.js";
import { distance } from "../map/shapes.js";
import { propIcon } from "../props/art.js";
import { aimedAt, nearest, offerLift } from "../props/wielding.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised } from "../ui/fields.js";

const MOST_KEYS = 2;
const NEAR_FT = 10;

/**
 * @param {Seat} seat
 * @param {Prop} prop
 */
export function tapProp({ turn, game, own }, prop) {
  if (aimedAt(turn, prop.id)) return;
  if (game.hits_props && own.hero.may_attack) turn.pick(prop.id);
  else offerLift(turn, prop, (deed) => turn.send({ do: "manoeuvre", ...deed }));
}

/**
 * Those beside the hero. The map has the rest.
 * @param {Seat} seat
 */
export function propKeys(seat) {
  const from = seat.combatant(seat.who)?.at;
  if (!from) return null;
  const keys = nearest(seat.view.props, from)
    .filter(({ at, size_ft }) => distance(at, from) <= NEAR_FT + size_ft / 2)
    .slice(0, MOST_KEYS)
    .map((prop) =>
      button([propIcon(prop), capitalised(prop.name)], () => tapProp(seat, prop), {
        key: prop.id,
        class: "abreast",
        "aria-label": `Target ${called(prop)}`,
      }),
    );
  return keys.length > 0 && h("div", { class: "row prop-keys" }, keys);
}
