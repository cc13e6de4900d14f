// What the browser keeps: each file's list of blocks, and the blocks. A block never changes, and a
// change to any number of files is one transaction, so a killed browser leaves all of it or none.

import { ownName } from "../place.js";

/**
 * @typedef {object} StoredFile
 * @property {string} path
 * @property {string} stamp new at each change
 * @property {number} size
 * @property {number} changed in milliseconds since 1970
 * @property {string[]} blocks their keys
 */

/** Another window changed something first. */
export class Overtaken extends Error {}

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/**
 * Equal for two lists of files only if nothing changed between them.
 * @param {StoredFile[]} files
 */
export function stampOf(files) {
  return files
    .map(({ stamp }) => stamp)
    .sort()
    .join();
}

/**
 * Every file's entry and some blocks, as of one moment. A block that is gone is left out.
 * @param {string[]} keys
 * @returns {Promise<{files: StoredFile[], blocks: Map<string, Uint8Array>}>}
 */
export async function take(keys) {
  const transaction = await begin("readonly");
  const files = transaction.objectStore("files").getAll();
  const blocks = keys.map((key) => transaction.objectStore("blocks").get(key));
  await ended(transaction);
  const found = blocks.flatMap(({ result }, index) => (result ? [{ result, index }] : []));
  return {
    files: files.result,
    blocks: new Map(found.map(({ result, index }) => [keys[index], result])),
  };
}

/**
 * Resolves once it is on the disk. Throws `Overtaken`, or the browser's reason.
 * @param {StoredFile[]} before what the change was made from
 * @param {StoredFile[]} after
 * @param {Map<string, Uint8Array>} fresh the blocks that are new
 */
export async function put(before, after, fresh) {
  const transaction = await begin("readwrite");
  const [files, blocks] = ["files", "blocks"].map((name) => transaction.objectStore(name));
  const present = files.getAll();
  /** @type {unknown} */
  let failure;
  present.onsuccess = () => {
    try {
      if (stampOf(present.result) !== stampOf(before)) throw new Overtaken();
      const [gone, come] = [without(before, after), without(after, before)];
      const kept = new Set(come.flatMap((file) => file.blocks));
      for (const file of gone) {
        files.delete(file.path);
        for (const key of file.blocks) if (!kept.has(key)) blocks.delete(key);
      }
      for (const file of come) files.put(file);
      for (const [key, block] of fresh) blocks.put(block, key);
    } catch (error) {
      failure = error;
      transaction.abort();
    }
  };
  await ended(transaction).catch((error) => Promise.reject(failure ?? error));
}

/**
 * @param {StoredFile[]} files
 * @param {StoredFile[]} others
 */
function without(files, others) {
  const stamps = new Set(others.map(({ stamp }) => stamp));
  return files.filter(({ stamp }) => !stamps.has(stamp));
}

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  const inDatabase = async () => {
    connection ??= connect();
    return (await connection).transaction(["files", "blocks"], mode, { durability: "strict" });
  };
  // A browser ends the connection when the site's data is cleared, and Safari after a sleep.
  return inDatabase().catch(() => {
    connection = null;
    return inDatabase();
  });
}

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(ownName("files"), 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("files", { keyPath: "path" });
      opening.result.createObjectStore("blocks");
    };
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}

/** @param {IDBTransaction} transaction */
function ended(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}
