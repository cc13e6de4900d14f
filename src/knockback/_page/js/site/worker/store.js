// Running Python on what is stored. Each window has its own Python, as each command has its own
// process, and they all work on the one shelf: none leads, so any may be closed or put to sleep.

/** @import { StoredFile } from "./shelf.js" */

import { BLOCK, Folder } from "./folder.js";
import { Overtaken, put, stampOf, take } from "./shelf.js";

/** A list of fights reads a few blocks of each. After so many misses, a file is wanted whole. */
const GLANCES = 3;
/** What still misses after so many tries is reading everything, one file after another. */
const TRIES = 12;
const BLOCKS_KEPT = 2 ** 28 / BLOCK;

export class Store {
  /** @type {StoredFile[]} */
  files = [];
  #folder;

  /** @param {any} fs Emscripten's */
  constructor(fs) {
    this.#folder = new Folder(fs);
  }

  /**
   * Run `work` on the files as they now stand, as often as it takes, and store what it wrote. If
   * that cannot be stored, it is `unstored` for that reason, and nothing has changed.
   * @template Result
   * @param {() => Result} work
   * @returns {Promise<{result: Result, isStored: boolean, unstored?: unknown}>}
   */
  async run(work) {
    const folder = this.#folder;
    /** @type {Map<string, number>} */
    const misses = new Map();
    /** @type {string[]} */
    let wanted = [];
    if (folder.blocks.size > BLOCKS_KEPT) folder.blocks.clear();
    for (let tries = 1; ; tries++) {
      await this.#fetch(wanted);
      folder.missed.clear();
      let result;
      try {
        result = work();
      } catch (error) {
        if (!folder.missed.size) throw error;
      }
      wanted = [...folder.missed].flatMap(([{ path, blocks }, keys]) => {
        misses.set(path, (misses.get(path) ?? 0) + 1);
        return Number(misses.get(path)) > GLANCES ? blocks : keys;
      });
      if (wanted.length && tries > TRIES) wanted = this.files.flatMap(({ blocks }) => blocks);
      if (wanted.length) continue;
      const done = { result: /** @type {Result} */ (result), isStored: false };
      try {
        return { ...done, isStored: await this.#keep() };
      } catch (error) {
        if (!(error instanceof Overtaken)) return { ...done, unstored: error };
      }
    }
  }

  /**
   * After a run that was `unstored`, drop the files that it deleted, and store nothing else. That
   * needs no room, so it works when storage is full. Resolves to whether there were any.
   */
  async deleteOnly() {
    const paths = new Set(this.#folder.contents().files.map(({ path }) => path));
    const left = this.files.filter(({ path }) => paths.has(path));
    if (left.length === this.files.length) return false;
    await put(this.files, left, new Map());
    this.files = left;
    return true;
  }

  /** @param {string[]} keys */
  async #fetch(keys) {
    const folder = this.#folder;
    const lacking = [...new Set(keys)].filter((key) => !folder.blocks.has(key));
    const { files, blocks } = await take(lacking);
    // A block that the browser has lost is blank, so that Python reports its file as damaged.
    for (const key of lacking) folder.blocks.set(key, blocks.get(key) ?? new Uint8Array(BLOCK));
    this.files = files;
    folder.show(files);
  }

  /** Resolves to whether anything had changed. */
  async #keep() {
    const { files, fresh } = this.#folder.contents();
    if (stampOf(files) === stampOf(this.files)) return false;
    await put(this.files, files, fresh);
    for (const [key, block] of fresh) this.#folder.blocks.set(key, block);
    this.files = files;
    return true;
  }
}
