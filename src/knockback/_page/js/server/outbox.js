// Changes on their way to the server.

/** They go one at a time and in order. A repeat is never queued, and none follows a failure. */
export class Outbox {
  /** @type {Map<unknown, Promise<any>>} */
  #waiting = new Map();

  get isBusy() {
    return this.#waiting.size > 0;
  }

  /**
   * @template Reply
   * @param {unknown} key what is equal to one that still waits shares its reply
   * @param {() => Promise<Reply>} post
   * @returns {Promise<Reply>}
   */
  send(key, post) {
    const ahead = [...this.#waiting.values()].at(-1) ?? Promise.resolve();
    const reply =
      this.#waiting.get(key) ?? ahead.then(post).finally(() => this.#waiting.delete(key));
    this.#waiting.set(key, reply);
    return reply;
  }
}
