// What an import guessed or skipped.

/** @import { Data } from "../types.js" */

import { bullets, fold } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @param {Data[]} reports */
export function importNotes(reports) {
  const routine = reports.flatMap(({ routine_notes = [] }) => routine_notes);
  const notable = reports.flatMap(({ notes, questions, routine_notes = [] }) =>
    notes.slice(questions.length, notes.length - routine_notes.length),
  );
  return (
    notable.length + routine.length > 0 &&
    h(
      "div",
      { class: "notes" },
      notable.length > 0 && [h("h3", {}, "Guessed or skipped"), bullets(notable)],
      routine.length > 0 && fold(`Routine notes (${routine.length})`, bullets(routine)),
    )
  );
}
