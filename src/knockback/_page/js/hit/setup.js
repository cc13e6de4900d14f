// A draft with the server's preview of it, as the GM's page and a seat both hold one.

/** @import { Data, GameEntry, Preview, Sheet, View } from "../types.js" */
/** @import { Draft } from "./draft.js" */

import { Lookup } from "../server/lookup.js";
import { redraw } from "../ui/redraw.js";
import { chosenIndex, NO_DRAFT, revised, withValues } from "./draft.js";

/**
 * A fight as whoever sets up a hit holds it.
 * @typedef {object} Fight
 * @property {View} view
 * @property {GameEntry} game
 * @property {(id: number | null) => Sheet | undefined} combatant
 */

/** @template {Fight} [Held=Fight] */
export class Setup {
  draft = NO_DRAFT;

  /**
   * @param {Held} fight
   * @param {(question: any) => Promise<Preview>} fetchPreview
   */
  constructor(fight, fetchPreview) {
    this.fight = fight;
    this.preview = new Lookup(fetchPreview, () => {
      this.changed();
      redraw();
    });
  }

  get option() {
    const { answer } = this.preview;
    return answer?.options[chosenIndex(this.draft, answer)];
  }

  /** Everyone whom the hit is for: those who were picked, and those whom its area catches. */
  get targets() {
    const { areaAt, targets, spared } = this.draft;
    const caught = (areaAt && this.option?.prospects.flatMap(({ target }) => target ?? [])) || [];
    return [...new Set([...caught, ...targets])].filter((id) => !spared.includes(id));
  }

  /** @param {(draft: Draft) => Draft} change */
  change(change) {
    const { draft: old } = this;
    const draft = revised(change(old), this.fight.view);
    this.draft = draft;
    if (subjectOf(draft) !== subjectOf(old)) this.preview.ask(null);
    this.changed();
    redraw();
  }

  /** @param {Partial<Draft>} parts */
  set(parts) {
    this.change((draft) => ({ ...draft, ...parts }));
  }

  /** @param {Data} values laid over the draft's choices */
  choose = (values) => this.change((draft) => withValues(draft, "choices", values));

  clear() {
    this.change(() => NO_DRAFT);
  }

  /** The draft or its preview is new. This is where the next preview is asked for. */
  changed() {}
}

/**
 * What a preview is about. One about something else is not shown while the next is awaited.
 * @param {Draft} draft
 */
function subjectOf({ attack, oneOff, special, areaAt, targets, editing }) {
  return [attack, !oneOff, special, areaAt ? "area" : targets[0], editing?.version].join();
}
