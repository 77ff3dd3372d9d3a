/** Whether a game has a table, and the solve that makes one. */

import { api, reason } from "./api.js";
import { handsOff } from "./gesture.js";

const POLL_MILLISECONDS = 250;
/** Another tab or the command line may make the table. Looking for that takes at most this share of the time. */
const [WATCH_MILLISECONDS, WATCH_SHARE] = [2000, 0.05];
/** A solve that is over before its estimate could be read is not worth a question. */
const INSTANT_SECONDS = 0.5;

/** Sends `change` whenever the status does, and `ready` when a table arrives. */
export class TableWatch extends EventTarget {
  /** @type {import("./types.js").TableStatus | null} */
  status = null;
  error = "";
  wanted = false;
  #refusal = "";
  #game;
  #signal;
  #poll = 0;
  #asked = 0;

  /**
   * @param {string} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    super();
    this.#game = game;
    this.#signal = signal;
    document.addEventListener("visibilitychange", () => this.wanted && !this.ready && this.#look(), {
      signal,
    });
  }

  get ready() {
    return this.status?.state === "ready";
  }

  /** Says that a table would be of use. Nothing is looked up before then. */
  async want() {
    if (this.wanted) return;
    this.wanted = true;
    await this.ask("table");
    const { state, estimate, fits, problem } = this.status ?? {};
    if (state === "missing" && fits && !problem && estimate && estimate.seconds < INSTANT_SECONDS) {
      await this.ask("solve");
    }
  }

  #look() {
    if (!document.hidden) this.ask("table");
  }

  /** @param {"table" | "solve" | "cancel"} action */
  async ask(action) {
    const [turn, started] = [++this.#asked, performance.now()];
    clearTimeout(this.#poll);
    const answer = await api.table(action, this.#game, this.#signal).catch(reason);
    const spent = performance.now() - started;
    await handsOff();
    if (this.#signal.aborted || turn !== this.#asked) return;
    const lacked = !this.ready;
    const failed = typeof answer === "string";
    if (!failed) this.status = answer;
    // Why a solve was refused stays on show through the looks that follow.
    if (action !== "table") this.#refusal = failed ? answer : "";
    if (this.status?.state !== "missing" && action === "table") this.#refusal = "";
    this.error = failed ? answer : this.#refusal;
    const busy = this.status?.state === "solving" && !failed;
    const pause = busy ? POLL_MILLISECONDS : Math.max(WATCH_MILLISECONDS, spent / WATCH_SHARE);
    if (!this.ready) this.#poll = setTimeout(() => this.#look(), pause);
    else if (lacked) this.dispatchEvent(new Event("ready"));
    this.dispatchEvent(new Event("change"));
  }
}
