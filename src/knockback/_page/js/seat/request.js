// From a draft to all that a seat may say of an attack.

/** @import { Draft } from "../hit/draft.js" */
/** @import { Data } from "../types.js" */
/** @import { Fight } from "../hit/setup.js" */

import { attackOf } from "../hit/draft.js";
import { thingIn } from "../hit/things.js";

/**
 * @param {Draft} draft
 * @param {Fight} fight
 * @param {Data} attack the draft's attack action, as `attackOf` makes it
 */
export function seatAttack(draft, fight, { choices, aim } = attackOf(draft)) {
  const specials = fight.view.status[Number(draft.attacker)].special_attacks;
  const mine = [...fight.game.players_choose, "aimed"];
  const special = specials.findIndex(({ label }) => label === draft.special);
  return {
    do: "attack",
    targets: draft.targets,
    attack: draft.attack ?? 0,
    special: special < 0 ? null : special,
    choices: Object.fromEntries(Object.entries(choices).filter(([name]) => mine.includes(name))),
    toward: aim && (aim.point ?? thingIn(fight.view, aim.combatant)?.at),
    area_at: draft.areaAt,
  };
}
