/** The page's requests, which go to the server or, on a published site, to its module. */

/** @import * as T from "./types.js" */

import { language, local, say } from "./language.js";
import { rulesOf } from "./own-rules.js";
import { SiteRequests } from "./site/requests.js";

const MOST_REMEMBERED = 500;

const manifest = document.querySelector('meta[name="retrograde-site"]')?.getAttribute("content");
/** @type {Promise<SiteRequests> | null} */
let site = null;

/**
 * @param {string} name
 * @param {object} [body] Without one, the request is a GET.
 * @param {AbortSignal} [signal] Aborting also stops the server's work.
 */
async function callServer(name, body, signal) {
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

/** @type {(body?: any) => any} */
const withRules = (body) =>
  body && !("rules" in body) && rulesOf(body.game) ? { ...body, rules: rulesOf(body.game)?.text } : body;

/** @type {typeof callServer} */
async function call(name, bare, signal) {
  const body = withRules(bare);
  if (!manifest) return callServer(name, body, signal);
  site ??= SiteRequests.open(manifest).catch((error) => {
    site = null;
    throw error;
  });
  return (await site).call(name, body, signal);
}

/** @type {Map<string, unknown>} */
const remembered = new Map();

/** @type {typeof call} For answers that depend on the rules alone. They are kept while one page is open. */
async function callOnce(name, body, signal) {
  const key = name + JSON.stringify(withRules(body));
  const answer = remembered.get(key) ?? (await call(name, body, signal));
  signal?.throwIfAborted();
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(key, answer);
  return answer;
}

export const api = {
  /** @type {(signal: AbortSignal) => Promise<{ games: T.Definition[], published?: string[] }>} */
  games: (signal) => call("games", undefined, signal),
  /** @type {(signal: AbortSignal) => Promise<{ games: { name: string, title: T.Words, text: string }[] }>} */
  library: (signal) => call("library", undefined, signal),
  /** @type {(game: string, rules: string, signal: AbortSignal) => Promise<{ definition: T.Definition | null, problem: T.Problem | null }>} */
  check: (game, rules, signal) => call("check", { game, rules }, signal),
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
