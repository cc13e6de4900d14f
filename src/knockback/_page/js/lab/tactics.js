// How the sides of a simulated fight play, and how many fights there are.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Data, View } from "../types.js" */
/** @import { Form } from "../ui/form.js" */

import { h } from "../ui/dom.js";
import { named, ownField } from "../ui/fields.js";

const NO_SIDE = "no side";
const RANKS = Array.from({ length: 21 }, (_, ranks) => String(ranks));
const TRADES = {
  choices: ["best", "max", ...RANKS],
  labels: { best: "Best by odds", max: "The most", same: "As the rest" },
};
const FIGHTS = ownField("fights", "Fights", "integer", { default: 2000, low: 1, high: 100_000 });
const SEED = ownField("seed", "Seed", "integer", {
  help: "The same seed rolls the same dice.",
  low: 0,
  high: Number.MAX_SAFE_INTEGER,
});

/**
 * As the server names them: letter case makes no new side.
 * @param {View} view
 * @returns {string[]}
 */
function sidesOf({ combatants }) {
  const names = combatants
    .filter((each) => !each.bystander)
    .map(({ side }) => side?.trim() || NO_SIDE);
  const folded = names.map((name) => name.toLowerCase());
  return names.filter((_, index) => folded.indexOf(folded[index]) === index);
}

/**
 * @param {Form} form
 * @param {LiveFight} fight
 * @param {Data} tactics
 */
export function tacticsForm(form, { game, view }, tactics) {
  const [trade] = named(game.choices, "trade");
  const [knockdown] = named(game.choices, "knockdown");
  const bySide = (/** @type {string} */ side) =>
    ownField(`trade ${side}`, `${trade?.label}: ${side}`, "choice", {
      ...TRADES,
      choices: ["same", ...TRADES.choices],
      default: "same",
    });
  const fields = [
    trade &&
      ownField("trade", trade.label, "choice", { ...TRADES, help: trade.help, default: "best" }),
    ...(trade ? sidesOf(view).map(bySide) : []),
    knockdown && { ...knockdown, choices: ["never", "always"], default: "never" },
    FIGHTS,
    SEED,
  ];
  return h(
    "div",
    { class: "tactics" },
    form.inputs(
      fields.flatMap((field) => field ?? []),
      tactics,
    ),
  );
}

/**
 * What the form holds, as the server takes it. A side that has left the fight is left out.
 * @param {LiveFight} fight
 * @param {Data} tactics
 */
export function tacticsOf({ view }, tactics) {
  const { fights, seed, knockdown, trade } = tactics;
  const read = (/** @type {string} */ chosen) => (RANKS.includes(chosen) ? Number(chosen) : chosen);
  const trades = sidesOf(view)
    .map((side) => [side, read(tactics[`trade ${side}`] ?? "same")])
    .filter(([, chosen]) => chosen !== "same");
  return { fights, seed, knockdown, trade: read(trade), trades: Object.fromEntries(trades) };
}
