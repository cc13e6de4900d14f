// The way to the API on the site. It is built in place of ../server/transport.js.

/** @import { Data } from "../types.js" */
/** @import { Reply } from "./worker/table.js" */
/** @typedef {typeof import("../server/transport.js")} Transport */

import { Refusal } from "../server/refusal.js";
import { saveFile } from "../ui/files.js";
import { engine } from "./engine.js";
import { RELEASE } from "./place.js";

const PING_MS = 2000;

/**
 * A worker loses no request, so it is given as long as it needs.
 * @type {Transport["request"]}
 */
export async function request(method, path, { body, query } = {}) {
  // It is the same for everyone, and with it a page is drawn before Python has started.
  if (path === "/catalogue") {
    const response = await fetch(new URL("catalogue.json", RELEASE));
    return { status: response.status, answer: await response.json() };
  }
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const { status, content } = await ask(method, path, query, sent);
  return { status, answer: content instanceof Blob ? await content.text() : JSON.parse(content) };
}

/** @type {Transport["stream"]} */
export function stream(path, { onEvent, onEnd }) {
  const pinging = setInterval(() => onEvent("ping", null), PING_MS);
  const close = engine.ask(
    { method: "GET", url: path },
    ({ content }) => {
      clearInterval(pinging);
      onEnd(JSON.parse(String(content)).error.message);
    },
    (kind, data) => onEvent(kind, JSON.parse(data)),
  );
  return () => {
    clearInterval(pinging);
    close();
  };
}

/** @type {Transport["download"]} */
export async function download(path, name, query) {
  saveFile(await file(path, query), name);
  engine.dispatchEvent(new CustomEvent("downloaded", { detail: path }));
}

/** @type {Transport["file"]} */
export async function file(path, query) {
  const { status, type, content } = await ask("GET", path, query);
  if (status === 200) return new Blob([content], { type });
  throw new Refusal(JSON.parse(String(content)).error);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Data} query
 * @param {Blob | string} [body]
 * @returns {Promise<Reply>}
 */
function ask(method, path, query = {}, body) {
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  const url = given.length ? `${path}?${new URLSearchParams(given)}` : path;
  return new Promise((resolve) => engine.ask({ method, url, body }, resolve));
}
