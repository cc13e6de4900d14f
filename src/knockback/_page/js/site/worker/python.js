// Starting Python, and fetching each library when it is first imported.

import { ownName, RELEASE } from "../place.js";

/**
 * The release's `python.json`. Addresses are relative to it.
 * @typedef {object} Parts
 * @property {string} runtime Pyodide's folder
 * @property {object} lock what Pyodide wants to know of itself
 * @property {string} program Knockback's bytecode, as a packed zip
 * @property {string[]} wheels those that it cannot start without
 * @property {Record<string, string[]>} later the wheels that a module needs, by its name
 * @property {number} bytes all that is fetched at the start
 */

export class DownloadFailure extends Error {}
/** The browser cannot run Pyodide. */
export class Unfit extends Error {}

const PROGRAM = "/lib/knockback.zip";
const LIBRARIES = "/lib/wheels";

export class Python {
  /**
   * @param {any} pyodide
   * @param {Parts["later"]} later
   */
  constructor(pyodide, later) {
    this.pyodide = pyodide;
    this.later = new Map(Object.entries(later));
    /** @type {(bytes: Uint8Array) => any} Python's own, as a proxy for the caller to destroy */
    this.bytes = pyodide.runPython("lambda array: array.to_bytes()");
  }

  /** @param {(share: number) => void} onProgress of the download, from 0 to 1 */
  static async start(onProgress) {
    /** @type {Parts} */
    const parts = JSON.parse(new TextDecoder().decode(await download("python.json")));
    const failure = watchStart((bytes) => onProgress(Math.min(1, bytes / parts.bytes)));
    const [pyodide, program, ...wheels] = await Promise.race([
      Promise.all([load(parts), ...[parts.program, ...parts.wheels].map(download)]),
      failure,
    ]);
    const python = new Python(pyodide, parts.later);
    for (const wheel of wheels) python.#install(wheel);
    pyodide.FS.writeFile(PROGRAM, program);
    pyodide.runPython(
      `import sys; sys.path += ["${PROGRAM}", "${LIBRARIES}"]; sys.dont_write_bytecode = True`,
    );
    return python;
  }

  /**
   * Run `work`, and again whenever it lacked a library that can be fetched.
   * @template Result
   * @param {() => Result | Promise<Result>} work
   * @returns {Promise<Result>}
   */
  async withLibraries(work) {
    try {
      return await work();
    } catch (error) {
      const name = String(error).match(/No module named '(\w+)'\s*$/)?.[1] ?? "";
      const wheels = this.later.get(name);
      if (!wheels) throw error;
      for (const wheel of await Promise.all(wheels.map(library))) this.#install(wheel);
      this.later.delete(name);
      return this.withLibraries(work);
    }
  }

  /** @param {Uint8Array} wheel */
  #install(wheel) {
    this.pyodide.unpackArchive(wheel, "zip", { extractDir: LIBRARIES });
    this.pyodide.runPython("import importlib; importlib.invalidate_caches()");
  }
}

/** @param {Parts} parts */
async function load({ runtime, lock: lockFileContents }) {
  const indexURL = new URL(runtime, RELEASE).href;
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((file) => import(indexURL + file)),
  ).catch((error) =>
    Promise.reject(error instanceof SyntaxError ? new Unfit() : new DownloadFailure()),
  );
  const stdLibURL = `${indexURL}python_stdlib.packed`;
  return loadPyodide({ indexURL, stdLibURL, lockFileContents, createPyodideModule });
}

/** @param {string} path */
async function download(path) {
  try {
    const response = await fetch(new URL(path, RELEASE));
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
  } catch {}
  throw new DownloadFailure();
}

/**
 * A wheel, which is then kept for use with no network. Without https there are no caches.
 * @param {string} path
 */
async function library(path) {
  const address = new URL(path, RELEASE);
  const kept = await globalThis.caches?.match(address).catch(() => null);
  if (kept) return new Uint8Array(await kept.arrayBuffer());
  const wheel = await download(path);
  // A hotel's log-in page may answer in its place.
  if (new TextDecoder().decode(wheel.subarray(0, 2)) !== "PK") throw new DownloadFailure();
  await globalThis.caches
    ?.open(ownName("libraries"))
    .then((cache) => cache.put(address, new Response(wheel)))
    .catch(() => {}); // with no room to keep it, it can still be used
  return wheel;
}

/**
 * Pyodide tells of no progress, and waits for ever if its WebAssembly cannot be fetched or run.
 * So this listens in, and rejects if either fails. It also unpacks what the build has packed.
 * @param {(bytes: number) => void} onBytes in all, so far
 * @returns {Promise<never>}
 */
function watchStart(onBytes) {
  const [plainFetch, instantiate] = [fetch, WebAssembly.instantiateStreaming];
  let bytes = 0;
  /** @param {Response} response */
  const count = async ({ ok, body }) => {
    if (!ok || !body) throw new DownloadFailure();
    const reader = body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      bytes += part.value.length;
      onBytes(bytes);
    }
  };
  return new Promise((_, reject) => {
    globalThis.fetch = (...parts) => {
      const fetching = plainFetch(...parts);
      fetching
        .then((response) => count(response.clone()))
        .catch(() => reject(new DownloadFailure()));
      return String(parts[0]).endsWith(".packed") ? fetching.then(unpacked) : fetching;
    };
    WebAssembly.instantiateStreaming = async (source, imports) =>
      instantiate(asWebAssembly(await source), imports).catch((error) => {
        reject(error instanceof TypeError ? new DownloadFailure() : new Unfit());
        throw error;
      });
  });
}

/** @param {Response} response */
function unpacked({ body, status }) {
  return new Response(body?.pipeThrough(new DecompressionStream("gzip")), { status });
}

/**
 * Not every file server knows the type. One that is rightly typed is left alone, since a browser
 * keeps the compiled code only of a response that it fetched itself.
 * @param {Response} response
 */
function asWebAssembly(response) {
  const headers = { "content-type": "application/wasm" };
  const isTyped = response.headers.get("content-type") === headers["content-type"];
  return isTyped ? response : new Response(response.body, { status: response.status, headers });
}
