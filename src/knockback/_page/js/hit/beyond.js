// With no map, a ledge and water behind the target: as they are typed, and as they are sent.

/** @import { Data } from "../types.js" */

import { ownField } from "../ui/fields.js";

/** A stretch that begins at 0 is the ground under the target. */
const RIGHT_BEHIND_FT = 0.01;

/** @param {Data} beyond */
export function beyondFields({ ledge_ft = null }) {
  return [
    ownField("ledge_ft", "Feet to a ledge", "number", { low: 0 }),
    ownField("drop_ft", "Its drop (ft)", "number", { low: 0, required: ledge_ft !== null }),
    ownField("water_ft", "Feet to water", "number", { low: 0 }),
    ownField("below_ft", "Water below (ft)", "number", { low: 0 }),
  ];
}

/**
 * The stretches of ground. A drop with no distance begins right behind the target, and water with
 * no drop of its own lies level with the ground before it.
 * @param {Data} beyond
 */
export function groundOf({ ledge_ft = null, drop_ft = null, water_ft = null, below_ft = null }) {
  const hasWater = water_ft !== null || below_ft !== null;
  const [ledgeAt, waterAt] = [ledge_ft, water_ft].map((feet) => feet || RIGHT_BEHIND_FT);
  const waterDrop = below_ft ?? (waterAt >= ledgeAt ? (drop_ft ?? 0) : 0);
  const ledge = { from_ft: ledgeAt, height_ft: 0 - drop_ft, kind: "ground" };
  const water = { from_ft: waterAt, height_ft: 0 - waterDrop, kind: "water" };
  const hasLedge = drop_ft !== null && !(hasWater && waterAt === ledgeAt);
  return [...(hasLedge ? [ledge] : []), ...(hasWater ? [water] : [])].sort(
    (a, b) => a.from_ft - b.from_ft,
  );
}

/**
 * @param {Data[]} ground
 * @returns {Data}
 */
export function beyondOf(ground) {
  const ledge = ground.find(({ kind, height_ft }) => kind !== "water" && height_ft < 0);
  const water = ground.find(({ kind }) => kind === "water");
  const typed = (/** @type {Data} */ { from_ft }) => (from_ft === RIGHT_BEHIND_FT ? 0 : from_ft);
  return {
    ...(ledge && { ledge_ft: typed(ledge), drop_ft: 0 - ledge.height_ft }),
    ...(water && { water_ft: typed(water), below_ft: 0 - (water.height_ft ?? 0) }),
  };
}
