// Undo and redo. Neither acts underneath dice that wait.

/** @import { LiveFight } from "../server/live-fight.js" */

import { toast } from "../ui/toast.js";

/** @type {Record<string, string>} by the reply's status. A logged action says its own words. */
const TAKEN_BACK = {
  waiting: "Undone: the last answer. It is asked for again.",
  cancelled: "Undone: the action that was waiting for dice.",
};

/** @param {LiveFight} fight */
export async function undo(fight) {
  const words = TAKEN_BACK[(await fight.act({ do: "undo" }))?.status];
  if (words) toast(words);
}

/** @param {LiveFight} fight */
export function redo(fight) {
  if (fight.view.pending) return toast("Finish or cancel the waiting dice first.");
  return fight.act({ do: "redo" });
}
