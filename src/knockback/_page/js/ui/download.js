// A button that saves what a route gives.

/** @import { Props } from "./dom.js" */

import { download } from "../server/transport.js";
import { button } from "./controls.js";
import { attempt } from "./toast.js";

/**
 * @param {string} label
 * @param {string} path of the route that gives the file
 * @param {string} name of the file
 * @param {Props} props
 * @param {Record<string, unknown>} [query]
 */
export function downloadButton(label, path, name, props = {}, query = {}) {
  return button(label, () => attempt(() => download(path, name, query)), props);
}
