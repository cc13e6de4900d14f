// Applying the server's JSON Patch. What a step does not touch is shared with the old document.

/** @typedef {{op: "add" | "remove" | "replace", path: string, value?: unknown}} Step */

/**
 * @template Document
 * @param {Document} document
 * @param {Step[]} steps
 * @returns {Document}
 */
export function patched(document, steps) {
  // Each part is copied once, however many steps go through it.
  const copies = new Set();
  const own = (/** @type {any} */ part) => {
    const copy = copies.has(part) ? part : Array.isArray(part) ? [...part] : { ...part };
    copies.add(copy);
    return copy;
  };
  const root = own(document);
  for (const { op, path, value } of steps) {
    const [, ...keys] = path.split("/").map((key) => key.replace(/~1/g, "/").replace(/~0/g, "~"));
    const last = String(keys.pop());
    const parent = keys.reduce((part, key) => (part[key] = own(part[key])), root);
    if (Array.isArray(parent) && op === "add") parent.splice(Number(last), 0, value);
    else if (Array.isArray(parent) && op === "remove") parent.splice(Number(last), 1);
    else if (op === "remove") delete parent[last];
    else parent[last] = value;
  }
  return root;
}
