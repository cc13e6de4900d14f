// Copying the fight as Markdown: what the players may know, unless the query says `gm`.

/** @import { Data } from "../types.js" */
/** @import { Props } from "../ui/dom.js" */

import { call } from "../server/api.js";
import { copy } from "../ui/clipboard.js";
import { button } from "../ui/controls.js";
import { attempt } from "../ui/toast.js";

const FOR_THE_GM = "Copied, with secrets. It is not for the players.";

/**
 * @param {string} label
 * @param {string} path of the route that gives the text
 * @param {Data} query
 * @param {Props} props
 */
export function copyButton(label, path, query, props = {}) {
  const copying = () => copy(call("GET", path, { query }), query.gm ? FOR_THE_GM : undefined);
  return button(label, () => attempt(copying), props);
}
