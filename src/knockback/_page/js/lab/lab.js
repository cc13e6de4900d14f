// One fight's simulation: what is to be asked, and what is known of the answer.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Data, SimulationView } from "../types.js" */
/** @import { RuleSet } from "./rules-file.js" */
/** @import { Refusal } from "../server/refusal.js" */

import { call } from "../server/api.js";
import { refusalOf } from "../server/refusal.js";
import { changesBetween } from "../ui/fields.js";
import { redraw } from "../ui/redraw.js";
import { laidOver } from "./rules-file.js";
import { tacticsOf } from "./tactics.js";

export const NEW_RULES = "New rules";
const OLD_RULES = "Old rules";
const POLL_MS = 300;

/** @type {Map<string, Lab>} kept, so that an answer is still there after a look at another fight */
const labs = new Map();

/** @param {LiveFight} fight */
export function labOf(fight) {
  const lab = labs.get(fight.view.id) ?? new Lab(fight);
  labs.set(fight.view.id, lab);
  lab.fight = fight; // each visit has a new hold on it
  return lab;
}

export class Lab {
  /** @type {Data} only what the GM has set */
  tactics = {};
  /** @type {RuleSet[] | null} with none, the rule is compared on and off */
  sets = null;
  /** @type {SimulationView | null} */
  run = null;
  /** @type {RuleSet[]} those that the run is of, each with every option */
  compared = [];
  /** @type {Refusal | null} */
  refusal = null;
  isStarting = false;
  /** @type {number | undefined} */
  #moment;
  /** @type {Data[]} the fight's options as the run began, and as each adoption has left them */
  #knownOptions = [];

  /** @param {LiveFight} fight */
  constructor(fight) {
    this.fight = fight;
  }

  /**
   * Any answer so far is to another question, and goes.
   * @param {RuleSet[] | null} sets one alone is compared with the fight's own
   */
  compare(sets) {
    this.sets = sets && structuredClone([...sets, ownRules(this.fight)].slice(0, 2));
    this.forget();
  }

  /** It is of the last action that stands, so one which is undone again changes nothing. */
  get isOutdated() {
    return this.#moment !== this.fight.view.log.at(-1)?.version;
  }

  /** Throws a refusal. */
  async start() {
    const { fight } = this;
    const { options, log } = fight.view;
    const variants = structuredClone(this.sets ?? []);
    const body = { ...tacticsOf(fight, this.tactics), variants };
    const compared = variants.map((set) => ({ ...set, options: laidOver(fight, set) }));
    this.refusal = null;
    this.isStarting = true;
    try {
      this.run = await call("POST", `${fight.path}/simulations`, { body, isSlow: true });
    } finally {
      this.isStarting = false;
    }
    this.compared = compared;
    this.#knownOptions = [options];
    this.#moment = log.at(-1)?.version;
    this.#follow();
  }

  /**
   * What adopting a set would change, and what it would leave because it was saved since the run.
   * @param {RuleSet} set
   * @returns {{changed: Data, kept: Data}}
   */
  adoption(set) {
    const { view } = this.fight;
    const differing = Object.entries(changesBetween(view.options, set.options));
    const isKnown = (/** @type {string} */ name) =>
      this.#knownOptions.some((known) => known[name] === view.options[name]);
    return {
      changed: Object.fromEntries(differing.filter(([name]) => isKnown(name))),
      kept: Object.fromEntries(differing.filter(([name]) => !isKnown(name))),
    };
  }

  /**
   * Throws a refusal.
   * @param {RuleSet} set
   */
  async adopt(set) {
    const { changed } = this.adoption(set);
    const rules_name = [NEW_RULES, OLD_RULES].includes(set.name) ? undefined : set.name;
    await this.fight.play({ do: "settings", options: changed, rules_name });
    this.#knownOptions.push(changed);
  }

  /** What is known by then stays. */
  async stop() {
    if (this.run?.running) await call("DELETE", `/simulations/${this.run.id}`);
  }

  forget() {
    this.stop().catch(refusalOf); // if that fails, it ends by itself
    this.run = null;
  }

  async #follow() {
    let { run } = this;
    while (run?.running) {
      const known = run;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      run = await call("GET", `/simulations/${known.id}`).catch((error) => ({
        ...known,
        running: false,
        problem: refusalOf(error).worded(),
      }));
      if (this.run !== known) return;
      this.run = run;
      redraw();
    }
  }
}

/**
 * @param {LiveFight} fight
 * @returns {RuleSet}
 */
export function ownRules({ view }) {
  return { name: view.rules_name ?? OLD_RULES, options: {} };
}
