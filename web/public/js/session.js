/** One game at the board: its moves and the computer's replies. It draws nothing. */

/** @import * as T from "./types.js" */
/** @import { Sitting } from "./address.js" */

import { lineOf, newSeed, seatOf } from "./address.js";
import { api, reason } from "./api.js";
import { handsOff } from "./gesture.js";
import { say } from "./language.js";
import { Study } from "./study.js";
import { TableWatch } from "./table.js";

/** The least time before the computer's move, so that the eye can follow. */
const REPLY_MILLISECONDS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 400;

/**
 * @typedef {object} Scene
 * @property {Sitting} sitting
 * @property {T.View} end After all the moves.
 * @property {T.View} view On the board.
 * @property {T.View | null} previous One move before that.
 *
 * @typedef {Partial<Sitting> | (() => Partial<Sitting> | false)} Changes A function is asked when its turn comes.
 */

/**
 * Has the server check a sitting, spell it properly and draw it.
 * @param {Sitting} typed
 * @param {AbortSignal} signal
 * @returns {Promise<Scene>}
 */
export async function loadScene(typed, signal) {
  const end = await api.position(lineOf(typed, Infinity), signal);
  const moves = end.played.map(({ move }) => move);
  const ply = Math.max(0, Math.min(typed.ply, moves.length));
  const sitting = { ...typed, game: end.game, moves, ply };
  const [view, previous] = await Promise.all([
    ply === moves.length ? end : api.position(lineOf(sitting, ply), signal),
    ply > 0 ? api.position(lineOf(sitting, ply - 1), signal) : null,
  ]);
  return { sitting, end, view, previous };
}

/** Sends `change` whenever there is something new to show. */
export class Session extends EventTarget {
  hint = "";
  error = "";
  /** Whether the computer's move failed to arrive. */
  stalled = false;
  #signal;
  /** @type {Promise<unknown>} Changes wait their turn, so that quick ones add up. */
  #queue = Promise.resolve();
  #working = new AbortController();

  /**
   * @param {Scene} scene
   * @param {AbortSignal} signal
   */
  constructor(scene, signal) {
    super();
    this.scene = scene;
    this.#signal = signal;
    this.study = new Study(scene, () => this.#announce());
    this.table = new TableWatch(scene.sitting.game, signal);
    this.table.addEventListener("ready", () => {
      this.study.doubt();
      this.#startWork();
    });
    signal.addEventListener("abort", () => this.#working.abort());
  }

  get sitting() {
    return this.scene.sitting;
  }

  /** The moves that are on the board, as the server takes them. */
  get line() {
    return lineOf(this.sitting, this.sitting.ply);
  }

  /** The analysis to show for the board. */
  get analysis() {
    const { analysis, ply } = this.sitting;
    return analysis && !this.thinking && !this.scene.view.finished ? this.study.analysisAt(ply) : null;
  }

  /** Whether the move on the board is the computer's, now or looking back. */
  get locked() {
    return !this.scene.view.finished && this.isComputer(this.scene.view.to_move);
  }

  /** Whether the computer owes a move. */
  get thinking() {
    return this.locked && this.scene.view === this.scene.end;
  }

  /** Why a person cannot move while the board is locked. */
  get lockReason() {
    return say(this.thinking ? "waitForComputer" : "continueFirst");
  }

  /** @param {T.Player} player */
  isComputer(player) {
    return this.sitting.opponent !== "human" && player !== this.sitting.side;
  }

  /**
   * Goes over to a changed sitting. If the server refuses it, this throws and all stays as it was.
   * @param {Changes} changes
   */
  attempt(changes) {
    const turn = this.#queue.then(async () => {
      const wanted = typeof changes === "function" ? changes() : changes;
      if (!wanted) return;
      const { sitting: old, end } = this.scene;
      const scene = await loadScene({ ...old, ...wanted }, this.#signal);
      // A result belongs to those who played the game, whoever sits down afterwards.
      const same = old.position === scene.sitting.position && `${old.moves}` === `${scene.sitting.moves}`;
      scene.sitting.you = same && end.finished ? (old.you ?? seatOf(old)) : null;
      this.scene = scene;
      this.resume();
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  /**
   * The same, but a refusal is shown. Says whether the change was made.
   * @param {Changes} changes
   */
  change(changes) {
    return this.attempt(changes).then(
      () => true,
      (error) => (this.complain(reason(error)), false),
    );
  }

  /** @type {(sitting: Sitting, added: string[]) => Partial<Sitting>} */
  static #extended({ moves, ply, opponent }, added) {
    // Against the computer, a move made again must be answered again.
    const retraced = opponent === "human" && added.every((move, step) => move === moves[ply + step]);
    return retraced
      ? { moves, ply: ply + added.length }
      : { moves: [...moves.slice(0, ply), ...added], ply: Infinity };
  }

  /**
   * Makes a person's move, after any that are still on their way.
   * @param {string} move
   */
  play(move) {
    return this.change(() => {
      if (this.locked) throw new Error(this.lockReason);
      return Session.#extended(this.sitting, [move]);
    });
  }

  /** @param {string[]} line Moves of either side, from the position now on the board. */
  tryLine(line) {
    return this.change(Session.#extended(this.sitting, line));
  }

  /** @param {number} plies Back, if negative. */
  step(plies) {
    return this.change(() => ({ ply: this.sitting.ply + plies }));
  }

  /** The ply that undoing returns to: the last at which a person was to move, or -1. */
  get undoPly() {
    return this.scene.view.played.findLastIndex(({ player }) => !this.isComputer(player));
  }

  undo() {
    return this.change(() => this.undoPly >= 0 && { ply: this.undoPly });
  }

  redo() {
    return this.change(() => {
      const { sitting, end } = this.scene;
      const next = end.played.findIndex(({ player }, ply) => ply > sitting.ply && !this.isComputer(player));
      return this.scene.view !== end && { ply: next < 0 ? Infinity : next };
    });
  }

  rematch() {
    return this.change({ moves: [], seed: newSeed() });
  }

  async askHint() {
    await this.#queue;
    const { scene } = this;
    if (scene.view.finished || this.locked) return;
    try {
      const { ply } = scene.sitting;
      const { moves } = this.study.analysisAt(ply) ?? (await this.study.analyse(ply, this.#working.signal));
      this.hint = moves[0].move;
      this.#announce();
    } catch (error) {
      // A table's arrival calls off the search, and not the wish for a hint.
      if (!reason(error) && scene === this.scene && !this.#signal.aborted) this.askHint();
      else this.complain(reason(error));
    }
  }

  /** Shows the scene afresh. */
  resume() {
    this.hint = this.error = "";
    if (this.sitting.analysis || this.sitting.opponent === "perfect") this.table.want();
    this.#startWork();
  }

  /** Starts whatever the scene calls for: a reply, or the analysis. */
  #startWork() {
    this.#working.abort();
    this.#working = new AbortController();
    const { signal } = this.#working;
    this.stalled = false;
    this.study.follow(this.scene);
    this.#announce();
    if (this.thinking) this.#reply(signal);
    else if (this.sitting.analysis) this.study.refine(signal);
  }

  /** @param {AbortSignal} signal */
  async #reply(signal) {
    const { opponent: level, seed } = this.sitting;
    const pause = new Promise((done) => setTimeout(done, REPLY_MILLISECONDS));
    try {
      const [{ move }] = await Promise.all([api.move({ ...this.line, level, seed }, signal), pause]);
      await handsOff();
      await this.attempt(() => !signal.aborted && Session.#extended(this.sitting, [move]));
    } catch (error) {
      if (signal.aborted) return;
      this.stalled = true;
      this.complain(reason(error));
    }
  }

  /** @param {string} message */
  complain(message) {
    if (!message) return;
    this.error = message;
    this.#announce();
  }

  dismiss() {
    this.error = "";
    this.#announce();
  }

  #announce() {
    if (!this.#signal.aborted) this.dispatchEvent(new Event("change"));
  }
}
