// The folder that Python sees: the shelf's files, in Emscripten's memory. Python cannot wait for a
// block, so a read of one that is not here fails, and is noted for the caller to fetch and retry.

/** @import { StoredFile } from "./shelf.js" */

export const FOLDER = "/knockback";

export const BLOCK = 32 * 1024; // Chromium gives a value of 64 kB a file of its own, which is slow
const IO_ERROR = 29;
const FOLDER_MODE = 0o40777;

/**
 * One of Emscripten's nodes. A block is its key on the shelf, or its bytes once it is written to.
 * @typedef {{usedBytes: number, mtime: number, ctime: number, stored?: StoredFile,
 *   blocks: (string | Uint8Array)[]} & Record<string, any>} Node
 */

export class Folder {
  /** @type {Map<string, Uint8Array>} the shelf's blocks that are in memory */
  blocks = new Map();
  /** @type {Map<StoredFile, string[]>} the blocks that reads have failed for */
  missed = new Map();
  /** @type {Node} */
  #root;

  /** @param {any} fs Emscripten's */
  constructor(fs) {
    this.fs = fs;
    fs.mkdir(FOLDER);
    this.#root = this.#mount();
  }

  /**
   * Hold just these, dropping whatever else was written.
   * @param {StoredFile[]} files
   */
  show(files) {
    this.fs.unmount(FOLDER);
    this.#root = this.#mount();
    for (const stored of files) {
      const path = FOLDER + stored.path;
      this.fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      const { size: usedBytes, changed: mtime, blocks } = stored;
      const node = this.fs.create(path);
      Object.assign(node, { stored, usedBytes, mtime, ctime: mtime, blocks: [...blocks] });
    }
    const used = new Set(files.flatMap(({ blocks }) => blocks));
    for (const key of this.blocks.keys()) if (!used.has(key)) this.blocks.delete(key);
  }

  /** The files as they now stand, and the blocks that the shelf lacks. */
  contents() {
    /** @type {Map<string, Uint8Array>} */
    const fresh = new Map();
    /** @param {string | Uint8Array} block */
    const keyOf = (block) => {
      if (typeof block === "string") return block;
      const key = newKey();
      fresh.set(key, block);
      return key;
    };
    /** @type {(node: Node, path: string) => StoredFile[]} */
    const filesIn = (node, path) => {
      if (!node.blocks)
        return Object.entries(node.contents).flatMap(([name, child]) =>
          filesIn(child, `${path}/${name}`),
        );
      const { stored, usedBytes: size, mtime: changed, blocks } = node;
      const isAsStored =
        stored?.path === path &&
        stored.size === size &&
        blocks.every((block, index) => block === stored.blocks[index]);
      return [
        isAsStored ? stored : { path, stamp: newKey(), size, changed, blocks: blocks.map(keyOf) },
      ];
    };
    return { files: filesIn(this.#root, ""), fresh };
  }

  /** @returns {Node} */
  #mount() {
    const mount = () => this.#adopt(this.fs.filesystems.MEMFS.createNode(null, "/", FOLDER_MODE));
    return this.fs.mount({ mount }, {}, FOLDER);
  }

  /**
   * Names and folders stay Emscripten's business. Only a file's content is kept differently.
   * @param {Node} node
   */
  #adopt(node) {
    const { node_ops, stream_ops } = node;
    if (this.fs.isDir(node.mode)) {
      const mknod = (/** @type {any[]} */ ...parts) => this.#adopt(node_ops.mknod(...parts));
      return Object.assign(node, { node_ops: { ...node_ops, mknod } });
    }
    node.blocks = [];
    node.node_ops = {
      ...node_ops,
      /** @type {(node: Node, changes: {size?: number}) => void} */
      setattr: (_, { size, ...others }) => {
        node_ops.setattr(node, others);
        if (size !== undefined) this.#resize(node, size);
      },
    };
    /** @typedef {(stream: unknown, heap: Int8Array, at: number, length: number, position: number) => number} Transfer */
    /** @type {Transfer} */
    const read = (_, heap, at, wanted, position) => {
      const length = Math.max(0, Math.min(wanted, node.usedBytes - position));
      for (const { index, from, to, done } of spans(position, length))
        bytesOf(heap).set(this.#block(node, index).subarray(from, to), at + done);
      return length;
    };
    /** @type {Transfer} */
    const write = (_, heap, at, length, position) => {
      if (position + length > node.usedBytes) this.#resize(node, position + length);
      for (const { index, from, to, done } of spans(position, length)) {
        const written = bytesOf(heap).subarray(at + done, at + done + to - from);
        this.#ownBlock(node, index).set(written, from);
      }
      node.mtime = node.ctime = Date.now();
      return length;
    };
    return Object.assign(node, { stream_ops: { llseek: stream_ops.llseek, read, write } });
  }

  /**
   * @param {Node} node
   * @param {number} size
   */
  #resize(node, size) {
    const count = Math.ceil(size / BLOCK);
    if (size < node.usedBytes && size % BLOCK)
      this.#ownBlock(node, count - 1).fill(0, size % BLOCK);
    node.blocks.splice(count);
    while (node.blocks.length < count) node.blocks.push(this.#allocate());
    node.usedBytes = size;
  }

  /**
   * @param {Node} node
   * @param {number} index
   */
  #block({ blocks, stored }, index) {
    const block = blocks[index];
    if (typeof block !== "string") return block;
    const bytes = this.blocks.get(block);
    if (bytes) return bytes;
    if (stored) this.missed.set(stored, [...(this.missed.get(stored) ?? []), block]);
    throw new this.fs.ErrnoError(IO_ERROR);
  }

  /**
   * One that may be written to.
   * @param {Node} node
   * @param {number} index
   */
  #ownBlock(node, index) {
    const bytes = this.#block(node, index);
    if (bytes === node.blocks[index]) return bytes;
    const own = this.#allocate();
    own.set(bytes);
    node.blocks[index] = own;
    return own;
  }

  /** Any other error would end Python for good. */
  #allocate() {
    try {
      return new Uint8Array(BLOCK);
    } catch {
      throw new this.fs.ErrnoError(IO_ERROR);
    }
  }
}

/**
 * The part of each block that a stretch of a file covers.
 * @param {number} position
 * @param {number} length
 */
function* spans(position, length) {
  for (let done = 0; done < length; ) {
    const from = (position + done) % BLOCK;
    const to = Math.min(BLOCK, from + length - done);
    yield { index: Math.floor((position + done) / BLOCK), from, to, done };
    done += to - from;
  }
}

/** @param {Int8Array} heap */
function bytesOf({ buffer, byteOffset, byteLength }) {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function newKey() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
