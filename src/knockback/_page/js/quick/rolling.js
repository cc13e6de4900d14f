// Ruling on one hit with no fight. Each answer is added to the request, which is then sent again.

/** @import { Catalogue, Data, GameEntry } from "../types.js" */

import { Questions } from "../dice/questions.js";
import { stepList } from "../ruling/steps.js";
import { call, randomInteger } from "../server/api.js";
import { copy } from "../ui/clipboard.js";
import { button, row } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { formElement } from "../ui/form.js";
import { attempt } from "../ui/toast.js";

/**
 * @param {Data} request
 * @param {GameEntry} game
 * @param {Catalogue} catalogue
 */
export async function rollHit(request, game, catalogue) {
  let ruling = await call("POST", "/resolve", { body: request });
  const questions = new Questions(({ rolls, choices, roll_rest }) =>
    attempt(async () => {
      const body = {
        ...request,
        rolls: { ...request.rolls, ...rolls },
        choices: { ...request.choices, ...choices },
        seed: roll_rest ? randomInteger() : request.seed,
      };
      ruling = await call("POST", "/resolve", { body });
      request = body;
    }),
  );
  openDialog({ title: "The ruling", kind: "dice" }, () => {
    const { status, needs, steps, headline } = ruling;
    if (status !== "needs")
      return [
        h("p", { class: "prompt" }, headline),
        row(button("Copy", () => copy(Promise.resolve(headline)))),
        stepList(steps, game, catalogue),
      ];
    return formElement(
      { onsubmit: () => questions.answer([needs]) },
      h("p", { class: "so-far" }, steps.at(-1)?.text),
      questions.list([needs]),
      h("footer", {}, questions.buttons([needs])),
    );
  });
}
