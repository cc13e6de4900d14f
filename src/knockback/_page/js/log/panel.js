// The GM's log: a line an action, which opens into its arithmetic.

/** @import { LineUp } from "../hit/line-up.js" */
/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Blow, Data, Entry, Logged } from "../types.js" */

import { editModifiersButton } from "../hit/deeds.js";
import { reopened } from "../hit/draft.js";
import { crashList } from "../ruling/crashes.js";
import { stepList } from "../ruling/steps.js";
import { button, fold, row, smallButton, warning } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { catchButton } from "./catching.js";
import { amendment, diceButtons } from "./corrections.js";
import { copyButton } from "./markdown.js";
import { storyPanel } from "./story.js";
import { undo } from "./undo.js";

const SMALL = { class: "small" };

/**
 * @param {LineUp} lineUp
 * @param {Parameters<typeof storyPanel>[1]} more
 */
export function logPanel(lineUp, more) {
  const { log } = lineUp.fight.view;
  return storyPanel(
    // What only sets the scene is no part of the story, and shows just while it can be undone.
    log
      .toReversed()
      .map((logged, index) => (!index || !logged.entry.backstage) && entry(lineUp, logged, !index)),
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
  const { steps = [], warnings = [], blows = [], dice = [] } = logged.entry;
  const played = fight.view.amendable.find((each) => each.version === version);
  const copying = [
    copyButton("Copy as Markdown", `${fight.path}/log`, { version }, SMALL),
    copyButton("Copy with secrets", `${fight.path}/log`, { version, gm: true }, SMALL),
  ];
  const lines = linesOf(logged.entry).map((line, index) => [
    line.steps.length
      ? h(
          "details",
          {},
          h("summary", {}, line.words),
          stepList(line.steps, fight.rulebook, fight.catalogue),
          !isLast && row(copying),
        )
      : h("p", {}, line.words),
    played && secondThoughts(fight, played, line.blows, index),
  ]);
  const spent = dice.filter(({ reroll }) => typeof reroll === "number");
  const edit = () => played && lineUp.change(() => reopened(played, fight.view));
  return h(
    "li",
    {
      key: version,
      "data-version": version,
      class: classes(blows.length > 0 && "blow", isLast && "last"),
    },
    lines,
    warnings.map(warning),
    spent.map(({ label }) => h("p", { class: "spent" }, `${fight.game.reroll} spent: ${label}`)),
    (isLast || played) &&
      row(
        isLast && !fight.view.pending && smallButton("Undo", () => undo(fight)),
        played?.action.do === "attack" && smallButton("Edit this hit", edit),
        played && editModifiersButton(fight, played),
        played && diceButtons(fight, version, dice),
        isLast && (blows.length > 0 || (dice.length > 0 && steps.length > 0)) && copying,
      ),
  );
}

/**
 * A line for each blow, but the last has all that are left: props share it.
 * @param {Entry} entry
 */
function linesOf({ headline, steps = [], blows = [] }) {
  if (!blows.length) return [{ words: headline, steps, blows }];
  return headline.split("\n").map((words, index, all) => {
    const own = blows.slice(index, index + 1 < all.length ? index + 1 : undefined);
    return { words, steps: own.flatMap((blow) => blow.steps), blows: own };
  });
}

/**
 * @param {LiveFight} fight
 * @param {{version: number, action: Data}} played
 * @param {Blow[]} blows of one line
 * @param {number} line its place, which in a volley says whose blow it is
 */
function secondThoughts(fight, played, blows, line) {
  const amend = (/** @type {Data} */ changes) => fight.act(amendment(played.version, changes));
  const by = played.action.targets?.[line]?.by ?? null;
  const offers = blows.map(({ target: who, choices = [], fall }) => [
    choices.flatMap(({ key, chosen, options }) =>
      options
        .filter(({ value }) => value !== chosen)
        .map(({ value, instead }) =>
          button(instead, () => amend({ targets: [{ who, by, choices: { [key]: value } }] }), {
            class: "small primary",
          }),
        ),
    ),
    fall && catchButton(fight, played, { who, by }),
  ]);
  const struck = crashList(
    blows.flatMap(({ crashes }) => crashes),
    fight.game,
    {
      mark: (things, said) => amend({ marks: [{ things, ...said }] }),
      onLeaving: true,
    },
  );
  return [offers, struck && fold("What was struck", struck)];
}
