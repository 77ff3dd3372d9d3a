/** Values in words. A proven value and an estimate never look alike. */

/** @import { Analysis, Player, Verdict } from "./types.js" */

import { html } from "./dom.js";
import { playerName, say } from "./language.js";

/** @type {Record<string, { sign: string, words: "threwWin" | "threwDraw" | "missedWin" | "losing" } | undefined>} */
export const MISTAKES = {
  threw_win: { sign: "??", words: "threwWin" },
  threw_draw: { sign: "??", words: "threwDraw" },
  missed_win: { sign: "?!", words: "missedWin" },
  losing: { sign: "?", words: "losing" },
};

/**
 * The class that styles a verdict.
 * @param {Verdict} verdict
 */
export function kind(verdict) {
  return verdict.value ?? "estimate";
}

/** @param {number} number */
function signed(number) {
  return number.toLocaleString("en", { signDisplay: "exceptZero", useGrouping: false }).replace("-", "−");
}

/** @param {Verdict} verdict */
function estimate({ score }) {
  return "≈" + signed(score ?? 0);
}

/**
 * A few characters for the board: `W5`, or in a scored game `+6`.
 * @param {Verdict} verdict
 */
export function mark(verdict) {
  if (typeof verdict.margin === "number") return signed(verdict.margin);
  return verdict.value ? say(`${verdict.value}Mark`) + (verdict.remoteness ?? "") : estimate(verdict);
}

/**
 * `Win in 5`, or in a scored game `Win by 6`.
 * @param {Verdict} verdict
 */
export function phrase(verdict) {
  const { value, remoteness, margin } = verdict;
  if (!value) return estimate(verdict);
  if (margin) return say(margin > 0 ? "winBy" : "lossBy", Math.abs(margin));
  return value === "draw" || remoteness === null ? say(value) : say(`${value}In`, remoteness);
}

/** @param {Verdict} verdict */
export function chip(verdict) {
  return html("span", { class: `chip ${kind(verdict)}` }, phrase(verdict));
}

/**
 * How well the first player stands, from -1 to 1. Proven results lie beyond every estimate,
 * and further out for a larger margin or, where there is none, a quicker win.
 * @param {Verdict} verdict
 * @param {Player} player Whose verdict it is.
 */
export function height({ value, remoteness, score, margin }, player) {
  const proven = margin
    ? 1 - 0.5 / (1 + Math.abs(margin) / 6)
    : 0.6 + 0.4 / (1 + (remoteness ?? Infinity) / 6);
  const own = value ? { win: proven, loss: -proven, draw: 0 }[value] : 0.5 * Math.tanh((score ?? 0) / 400);
  return player === 1 ? own : -own;
}

/** @type {Verdict} */
export const DRAW = { value: "draw", remoteness: null, score: null, margin: null };

/**
 * An analysis in which a move that repeats a position for the third time counts as the draw that it is.
 * Such a move keeps its value in `endless` play beside that.
 * @type {(analysis: Analysis) => Analysis}
 */
export function inLivePlay(analysis) {
  if (!analysis.moves.some(({ repetition }) => repetition)) return analysis;
  const moves = analysis.moves
    .map((move) => (move.repetition ? { ...move, ...DRAW, endless: move } : move))
    .sort((a, b) => height(b, 1) - height(a, 1));
  const { move, value, remoteness, score, margin, repetition } = moves[0];
  const line = !repetition && move === analysis.line[0] ? analysis.line : [move];
  return { ...analysis, value, remoteness, score, margin, moves, line };
}

/**
 * `First player wins in 13`.
 * @param {Verdict} verdict
 * @param {Player} player Whose verdict it is.
 */
export function sentence(verdict, player) {
  const standing = height(verdict, player);
  const leader = playerName(standing > 0 ? 1 : 2);
  if (!verdict.value) return Math.abs(standing) < 0.03 ? say("level") : say("ahead", leader);
  if (verdict.value === "draw") return say("isDraw");
  if (verdict.margin) return say("winsBy", leader, Math.abs(verdict.margin));
  return verdict.remoteness ? say("winsIn", leader, verdict.remoteness) : say("wins", leader);
}
