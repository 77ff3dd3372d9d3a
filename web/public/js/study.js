/** The analysis of the board and the review of the game, refined until they settle. It draws nothing. */

/** @import * as T from "./types.js" */
/** @import { Scene } from "./session.js" */

import { lineOf } from "./address.js";
import { api, reason } from "./api.js";
import { handsOff } from "./gesture.js";
import { inLivePlay } from "./verdict.js";

export class Study {
  /** @type {T.ReviewedMove[]} Of the first so many moves. */
  review = [];
  error = "";
  /** @type {Map<string, T.Analysis>} By the moves played. */
  #analyses = new Map();
  #scene;
  #announce;

  /**
   * @param {Scene} scene
   * @param {() => void} announce Called whenever there is something new to show.
   */
  constructor(scene, announce) {
    this.#scene = scene;
    this.#announce = announce;
  }

  /**
   * Goes over to another scene, keeping what still holds.
   * @param {Scene} scene
   */
  follow(scene) {
    const { moves, position } = scene.sitting;
    const parting = this.review.findIndex(({ move }, ply) => move !== moves[ply]);
    if (parting >= 0) this.review = this.review.slice(0, parting);
    if (position !== this.#scene.sitting.position) [this.review, this.#analyses] = [[], new Map()];
    this.#scene = scene;
    this.error = "";
  }

  /** Has all asked again, as when a table arrives. It stays on show until then. */
  doubt() {
    for (const known of [...this.review, ...this.#analyses.values()]) known.settled = false;
  }

  /** @param {number} ply */
  analysisAt(ply) {
    return this.#analyses.get(lineOf(this.#scene.sitting, ply).moves) ?? null;
  }

  /** The plies whose analysis is missing or may change: the board's, and the last one for the chart. */
  get #openPlies() {
    const live = [this.#scene.view, this.#scene.end].filter(({ finished }) => !finished);
    return [...new Set(live.map(({ played }) => played.length))].filter(
      (ply) => !this.analysisAt(ply)?.settled,
    );
  }

  /** How many of the first moves are reviewed for good. */
  get settledMoves() {
    const open = this.review.findIndex(({ settled }) => !settled);
    return open < 0 ? this.review.length : open;
  }

  get settled() {
    return !this.#openPlies.length && this.settledMoves === this.#scene.sitting.moves.length;
  }

  /**
   * Takes the analysis after `ply` moves a step further.
   * @type {(ply: number, signal: AbortSignal) => Promise<T.Analysis>}
   */
  async analyse(ply, signal) {
    const line = lineOf(this.#scene.sitting, ply);
    const analysis = inLivePlay(await api.analysis(line, signal));
    await handsOff();
    signal.throwIfAborted();
    this.#analyses.set(line.moves, analysis);
    return analysis;
  }

  /** @param {AbortSignal} signal Aborted when the scene changes. */
  async refine(signal) {
    const { sitting } = this.#scene;
    try {
      while (!this.settled) {
        for (const ply of this.#openPlies.slice(0, 1)) {
          await this.analyse(ply, signal);
          this.#announce();
        }
        const skip = this.settledMoves;
        if (skip === sitting.moves.length) continue;
        const { moves } = await api.review({ ...lineOf(sitting, Infinity), skip }, signal);
        await handsOff();
        signal.throwIfAborted();
        const reviewed = moves.map((move) => ({ ...move, ...move.live }));
        this.review = this.review.toSpliced(skip, reviewed.length, ...reviewed);
        this.#announce();
      }
    } catch (error) {
      if (signal.aborted) return;
      this.error = reason(error);
      this.#announce();
    }
  }
}
