// Handing the user a file.

const SAVING_MS = 60_000;

/**
 * @param {Blob} data
 * @param {string} name
 */
export function saveFile(data, name) {
  const href = URL.createObjectURL(data);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}
