// A check of any trait. A player names the trait; the GM also says what it must beat and leaves.

/** @import { Fight } from "../hit/setup.js" */
/** @import { Data } from "../types.js" */
/** @import { Buttons } from "../ui/dialog.js" */
/** @import { Form } from "../ui/form.js" */
/** @import { Doer } from "./more.js" */

import { fold, hint, menuField } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { capitalised, ownField, signed } from "../ui/fields.js";
import { castMenu, effortTick, frameOf, othersFor } from "./parts.js";

const RANK = { low: -100, high: 100 };
const MODIFIER = ownField("modifier", "Modifier", "integer", { ...RANK, default: 0 });
const LEAVES = ownField("leaves", "Or any words", "text");
const PRIMES = [
  ["", "As on the sheet"],
  ["true", "Prime"],
  ["false", "Not prime"],
];
const COSTS = [
  ["free", "No action"],
  ["move", "A move action"],
  ["standard", "A standard action"],
];
const ENDINGS = [
  ["", "you clear it"],
  ["start", "the start of a turn"],
  ["end", "the end of a turn"],
  ["next_end", "the end of the next turn"],
];

/**
 * @param {Doer} doer
 * @param {Record<string, number>} traits each with its bonus
 */
export function proposeCheck(doer, traits) {
  const { fight, who, modifiers } = doer;
  const options = Object.entries(traits).map(([name, bonus]) => [
    name,
    `${capitalised(name)} ${bonus ? signed(bonus) : "+0"}`,
  ]);
  /** @type {Data} */
  const typed = { do: "check", trait: options[0][0], target: null, choices: {} };
  const unopposed = `The GM's ${fight.game.difficulty}`;
  const content = () => [
    menuField("Trait", options, typed.trait, (trait) => (typed.trait = trait)),
    castMenu("Against", othersFor(fight.view, who, "foe"), typed, "target", unopposed),
    effortTick(modifiers, typed.choices),
  ];
  formDialog(
    frameOf(doer, "a check"),
    content,
    doer.buttons(() => typed),
  );
}

/**
 * The GM's dialog.
 * @param {Fight} fight
 * @param {Data} begun a check with at least its `who`, such as one that a player has proposed
 * @param {(action: () => Data) => Buttons} buttons
 */
export function askCheck(fight, begun, buttons) {
  const { game } = fight;
  const { who } = begun;
  /** @type {Data} */
  const typed = { do: "check", trait: game.traits[0], ...begun, choices: { ...begun.choices } };
  const end = { at: "", who };
  const action = () => ({
    ...typed,
    ...(typed.target ? { dc: null } : { their_trait: null }),
    until: typed.leaves && end.at ? end : null,
  });
  /** @type {(label: string, options: string[][], name: string) => any} */
  const choice = (label, options, name) =>
    menuField(
      label,
      options,
      typed[name] ?? options[0][0],
      (value) => (typed[name] = value || null),
    );
  const setPrime = (/** @type {string} */ is) => (typed.prime = is ? is === "true" : null);
  const content = (/** @type {Form} */ form) => [
    h(
      "div",
      { class: "pairs" },
      choice("Trait", traitsOf(fight, who), "trait"),
      form.inputs([MODIFIER], typed),
      castMenu(
        "Against",
        othersFor(fight.view, who, "foe"),
        typed,
        "target",
        `A ${game.difficulty}`,
      ),
      typed.target
        ? game.check_terms.includes("their_trait") &&
            choice(
              "Their trait",
              [["", "The same"], ...traitsOf(fight, typed.target)],
              "their_trait",
            )
        : form.inputs([ownField("dc", game.difficulty, "integer", RANK)], typed),
      game.check_terms.includes("prime") &&
        menuField("Prime", PRIMES, String(typed.prime ?? ""), setPrime),
      fight.view.turns.round > 0 && choice("It takes", COSTS, "cost"),
    ),
    effortTick(game.choices, typed.choices),
    leaving(fight, form, typed, end),
  ];
  formDialog(frameOf({ fight, who }, "a check"), content, buttons(action));
}

/**
 * @param {Fight} fight
 * @param {Form} form
 * @param {Data} typed
 * @param {{at: string, who: number}} end
 */
function leaving(fight, form, typed, end) {
  const { game, view } = fight;
  const conditions = game.character.find(({ name }) => name === "conditions")?.choices ?? [];
  const nameOf = (/** @type {number} */ id) => fight.combatant(id)?.name;
  const words = typed.target
    ? `On ${nameOf(typed.target)}, if ${nameOf(typed.who)} succeeds.`
    : `On ${nameOf(typed.who)}, if the check fails.`;
  const known = menuField(
    "Condition",
    [["", "–"], ...conditions.map((each) => [each, each])],
    conditions.includes(typed.leaves) ? typed.leaves : "",
    (condition) => (typed.leaves = condition || null),
  );
  return fold(
    ["It leaves", h("small", {}, typed.leaves ?? "nothing")],
    hint(words),
    h(
      "div",
      { class: "pairs" },
      known,
      form.inputs([LEAVES], typed),
      view.turns.round > 0 && menuField("Until", ENDINGS, end.at, (at) => (end.at = at)),
      end.at && castMenu("Whose turn", view.combatants, end, "who"),
    ),
  );
}

/**
 * The game's own, and any other skill on the sheet.
 * @param {Fight} fight
 * @param {number} who
 */
function traitsOf(fight, who) {
  const names = new Set([...fight.game.traits, ...Object.keys(fight.combatant(who)?.skills ?? {})]);
  return [...names].map((name) => [name, capitalised(name)]);
}
