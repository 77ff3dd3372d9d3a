/** The server's JSON API. */

/** @import * as T from "./types.js" */

import { language, local, say } from "./language.js";

const MOST_REMEMBERED = 500;

/**
 * @param {string} name
 * @param {object} [body] Without one, the request is a GET.
 * @param {AbortSignal} [signal] Aborting also stops the server's work.
 */
async function call(name, body, signal) {
  const post = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const unreachable = () => {
    throw signal?.aborted ? signal.reason : new Error(say("unreachable"));
  };
  const response = await fetch(`api/${name}`, { ...(body && post), signal }).catch(unreachable);
  const answer = await response.json().catch(unreachable);
  if (!response.ok) throw new Error(local(answer.message));
  return answer;
}

/** @type {Map<string, unknown>} */
const remembered = new Map();

/** @type {typeof call} For answers that depend on the rules alone. They are kept while one page is open. */
async function callOnce(name, body, signal) {
  const key = name + JSON.stringify(body);
  const answer = remembered.get(key) ?? (await call(name, body, signal));
  signal?.throwIfAborted();
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(key, answer);
  return answer;
}

export const api = {
  /** @type {(signal: AbortSignal) => Promise<{ games: T.Definition[] }>} */
  games: (signal) => call("games", undefined, signal),
  /** @type {(game: string, signal: AbortSignal) => Promise<{ frames: T.View[] }>} */
  example: (game, signal) => callOnce("example", { game }, signal),
  /** @type {(line: T.Line, signal: AbortSignal) => Promise<T.View>} */
  position: (line, signal) => callOnce("position", line, signal),
  /** @type {(line: T.Line, signal: AbortSignal) => Promise<T.Analysis>} */
  analysis: (line, signal) => call("analysis", { ...line, refine: true }, signal),
  /** @type {(request: T.Line & { level: string, seed: number }, signal: AbortSignal) => Promise<{ move: string }>} */
  move: (request, signal) => call("move", request, signal),
  /** @type {(request: T.Line & { skip: number }, signal: AbortSignal) => Promise<{ moves: T.ReviewedMove[] }>} */
  review: (request, signal) => call("review", { ...request, refine: true }, signal),
  /** @type {(request: T.Line & { path: string }, signal: AbortSignal) => Promise<T.StrategyStep>} */
  strategy: (request, signal) => call("strategy", request, signal),
  /** @type {(game: string, kind: string, signal: AbortSignal) => Promise<{ html: string }>} */
  report: (game, kind, signal) => call("report", { game, kind, language: language() }, signal),
  /** @type {(action: "table" | "solve" | "cancel", game: string, signal: AbortSignal) => Promise<T.TableStatus>} */
  table: (action, game, signal) => call(action, { game }, signal),
  forget: () => remembered.clear(),
};

/**
 * What went wrong, or nothing for work that was called off.
 * @param {unknown} error
 */
export function reason(error) {
  if (!(error instanceof Error)) return String(error);
  return error.name === "AbortError" ? "" : error.message;
}
