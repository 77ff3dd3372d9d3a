/** A worker that answers requests. A module cannot be interrupted, so calling its work off means starting another. */

import { say } from "../language.js";

/** Work that nobody waits for may take this long to end by itself, which keeps what the worker has learnt. */
const GRACE_MILLISECONDS = 300;

/**
 * @typedef {object} Equipment What a worker starts with.
 * @property {string} script Its address.
 * @property {{ module: WebAssembly.Module, site: import("../types.js").Site, base: string }} opening
 * @property {Map<string, Uint8Array>} tables Those that are here whole, by their number.
 *
 * @typedef {{ name: string, body?: object, may_be_slow: boolean }} Request
 */

export class Lane {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<number, { request: Request, settle: (news: any) => void, notify?: (message: any) => void }>} */
  #pending = new Map();
  /** @type {Set<string>} */
  #tablesSent = new Set();
  #asked = 0;
  #running = 0;
  #timer = 0;
  #equipment;
  #seconds;

  /**
   * @param {Equipment} equipment
   * @param {number} seconds The longest that a request may run.
   */
  constructor(equipment, seconds) {
    this.#equipment = equipment;
    this.#seconds = seconds;
  }

  /**
   * Gives the module's last news of a request.
   * @param {Request} request
   * @param {AbortSignal} [signal]
   * @param {(message: any) => void} [notify] Gets what comes before that.
   * @returns {Promise<any>}
   */
  ask(request, signal, notify) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const id = ++this.#asked;
      const callOff = () => {
        this.#pending.delete(id);
        this.#worker?.postMessage({ unwanted: id });
        if (id === this.#running) this.#watch(id);
        reject(signal?.reason);
      };
      const settle = (/** @type {unknown} */ news) => {
        this.#pending.delete(id);
        signal?.removeEventListener("abort", callOff);
        resolve(news);
      };
      signal?.addEventListener("abort", callOff, { once: true });
      this.#pending.set(id, { request, settle, notify });
      this.#send(id, request);
    });
  }

  /** Ends the worker and frees its memory. Another takes over any requests that are left. */
  restart() {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = null;
    this.#tablesSent.clear();
    this.#watch(0);
    for (const [id, { request }] of this.#pending) this.#send(id, request);
  }

  /** @type {(id: number, request: Request) => void} */
  #send(id, request) {
    const { script, opening, tables } = this.#equipment;
    if (!this.#worker) {
      this.#worker = new Worker(script);
      this.#worker.onmessage = ({ data }) => this.#receive(data);
      this.#worker.onerror = ({ message }) =>
        this.#pending.forEach(({ settle }) => settle({ crash: message ?? "" }));
      this.#worker.postMessage(opening);
    }
    for (const table of tables) {
      if (!this.#tablesSent.has(table[0])) this.#worker.postMessage({ table });
      this.#tablesSent.add(table[0]);
    }
    this.#worker.postMessage({ id, request });
  }

  /** @param {any} message */
  #receive(message) {
    if ("running" in message) return this.#watch(message.running);
    const waiting = this.#pending.get(message.id);
    if (!("news" in message)) return waiting?.notify?.(message);
    waiting?.settle(message.news);
    // After a trap, the module's memory may hold anything.
    if (message.news?.crash) this.restart();
  }

  /** @param {number} running The request that the module is working on, or 0. */
  #watch(running) {
    this.#running = running;
    clearTimeout(this.#timer);
    const waiting = this.#pending.get(running);
    const stop = () => {
      waiting?.settle({ overdue: say("tookTooLong", this.#seconds) });
      this.restart();
    };
    if (running) this.#timer = setTimeout(stop, waiting ? this.#seconds * 1000 : GRACE_MILLISECONDS);
  }
}
