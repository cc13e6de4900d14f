// The GM's log: a line an action, which opens into its arithmetic.

/** @import { LineUp } from "../hit/line-up.js" */
/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Blow, Data, Logged } from "../types.js" */

import { reopened } from "../hit/draft.js";
import { crashList } from "../ruling/crashes.js";
import { stepList } from "../ruling/steps.js";
import { call } from "../server/api.js";
import { copy } from "../ui/clipboard.js";
import { button, fold } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { attempt } from "../ui/toast.js";
import { catchButton } from "./catching.js";
import { amendment, diceButtons } from "./corrections.js";
import { storyPanel } from "./story.js";

const SMALL = { class: "small" };

/**
 * @param {LineUp} lineUp
 * @param {Parameters<typeof storyPanel>[1]} more
 */
export function logPanel(lineUp, more) {
  const { log } = lineUp.fight.view;
  return storyPanel(
    log.toReversed().map((logged, index) => entry(lineUp, logged, index === 0)),
    more,
  );
}

/**
 * @param {LineUp} lineUp
 * @param {Logged} logged
 * @param {boolean} isLast only the last action can be undone
 */
function entry(lineUp, logged, isLast) {
  const { fight } = lineUp;
  const { version } = logged;
  const { headline, steps = [], warnings = [], blows = [], dice = [] } = logged.entry;
  const played = fight.view.amendable.find((each) => each.version === version);
  const markdown = () => call("GET", `${fight.path}/log`, { query: { version } });
  const copying = button("Copy as Markdown", () => attempt(() => copy(markdown())), SMALL);
  const headlines = blows.length ? headline.split("\n") : [headline];
  const lines = (blows.length ? blows : [{ steps }]).map((part, index) => [
    part.steps.length
      ? h(
          "details",
          {},
          h("summary", {}, headlines[index]),
          stepList(part.steps, fight.rulebook, fight.catalogue),
          !isLast && copying,
        )
      : h("p", {}, headlines[index]),
    played && blows[index] && secondThoughts(fight, played, blows[index]),
  ]);
  const spent = dice.filter(({ reroll }) => typeof reroll === "number");
  const edit = () => played && lineUp.change(() => reopened(played, fight.view));
  return h(
    "li",
    { key: version, class: classes(blows.length > 0 && "blow", isLast && "last") },
    lines,
    warnings.map((warning) => h("p", { class: "warning" }, warning)),
    spent.map(({ label }) => h("p", { class: "spent" }, `${fight.game.reroll} spent: ${label}`)),
    (isLast || played) &&
      h(
        "div",
        { class: "row" },
        isLast && button("Undo", () => fight.act({ do: "undo" }), SMALL),
        played?.action.do === "attack" && button("Edit this hit", edit, SMALL),
        played && diceButtons(fight, version, dice),
        isLast && blows.length > 0 && copying,
      ),
  );
}

/**
 * @param {LiveFight} fight
 * @param {{version: number, action: Data}} played
 * @param {Blow} blow
 */
function secondThoughts(fight, played, { target, choices = [], crashes, fall }) {
  const amend = (/** @type {Data} */ changes) => fight.act(amendment(played.version, changes));
  const swaps = choices.flatMap(({ key, chosen, options }) =>
    options
      .filter(({ value }) => value !== chosen)
      .map(({ value, instead }) =>
        button(instead, () => amend({ targets: [{ who: target, choices: { [key]: value } }] }), {
          class: "small primary",
        }),
      ),
  );
  const struck = crashList(crashes, fight.game, {
    mark: (things, said) => amend({ marks: [{ things, ...said }] }),
    onLeaving: true,
  });
  const catching = fall && catchButton(fight, played, target);
  return [swaps, catching, struck && fold("What was struck", struck)];
}
