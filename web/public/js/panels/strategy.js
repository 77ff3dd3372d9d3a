/** A winning strategy from the position on the board, wherever that goes: every reply, and its answer. */

/** @import { Branch, Line, StrategyStep } from "../types.js" */
/** @import { Session } from "../session.js" */

import { api, reason } from "../api.js";
import { fill, html } from "../dom.js";
import { handsOff } from "../gesture.js";
import { playerName, say } from "../language.js";
import { chip } from "../verdict.js";
import { button, icon, moveButton, problem, waiting } from "../widgets.js";
import { outcome } from "./status.js";
import { tableCard } from "./table-card.js";

/** Finds steps of strategies. Building one is dear, so play that stays within the last one keeps its root. */
class Guide {
  /** @type {Map<string, { root: Line, path: string }>} The lines that a strategy is known to cover. */
  #covered = new Map();

  /** @type {(line: Line, moves: string[]) => Line} */
  static after = (line, moves) => ({ ...line, moves: [line.moves, ...moves].join(" ").trim() });

  /**
   * The step at a live position, or null where it is drawn.
   * @type {(line: Line, signal: AbortSignal) => Promise<StrategyStep | null>}
   */
  async stepAt(line, signal) {
    const known = this.#covered.get(JSON.stringify(line));
    if (!known && (await api.analysis(line, signal)).value === "draw") return null;
    const { root, path } = known ?? { root: line, path: "" };
    const step = await api.strategy({ ...root, path }, signal);
    for (const { moves, alike } of step.branches) {
      const onward = [...moves.map((_, last) => moves.slice(0, last + 1)), ...alike.map((move) => [move])];
      for (const some of onward) {
        this.#covered.set(JSON.stringify(Guide.after(line, some)), { root, path: [path, ...some].join(" ") });
      }
    }
    return step;
  }
}

/**
 * @param {Branch} branch
 * @param {(moves: string[]) => unknown} play
 * @param {(reply: string) => unknown} answer Plays a reply and whatever answers it.
 * @param {(move: string) => void} point
 */
function row({ moves, answer: own, alike, remoteness }, play, answer, point) {
  const pointing = (/** @type {string} */ move) => ({
    onpointerenter: () => point(move),
    onfocus: () => point(move),
    onpointerleave: () => point(""),
    onblur: () => point(""),
  });
  const split = moves.length - own;
  const content = [
    html("span", { class: "move" }, moves.slice(0, split).join(" ")),
    html("b", { class: "move" }, moves.slice(split).join(" ")),
    chip({ value: "win", remoteness: remoteness || null, score: null, margin: null }),
  ];
  const others = alike.map((move) =>
    moveButton(move, () => answer(move), { class: "move", ...pointing(move) }),
  );
  return html(
    "li",
    {},
    moveButton(content, () => play(moves), pointing(moves[0])),
    others.length > 0 && html("div", { class: "alike" }, html("small", {}, say("alike")), others),
  );
}

/**
 * @param {Session} session
 * @param {HTMLElement} sheet Nothing is built while it is hidden.
 * @param {(move: string) => void} point Points out a move on the board, or none.
 * @param {AbortSignal} signal
 */
export function strategyPanel(session, sheet, point, signal) {
  const { table } = session;
  const guide = new Guide();
  const body = html("div", { class: "tree" });
  const back = button([icon("back"), say("strategyBack")], () =>
    session.change(() => ({ ply: lastReply() })),
  );
  let winner = 0;
  let shown = "";
  let working = new AbortController();

  /** The ply at which the loser last chose. */
  const lastReply = () =>
    Math.max(
      0,
      session.scene.view.played.findLastIndex(({ player }) => player !== winner),
    );

  /** @type {(step: StrategyStep, line: Line) => HTMLElement[]} */
  function listing(step, line) {
    const { position, ply, moves: played } = session.sitting;
    const isOwnMove = session.scene.view.to_move === step.winner && !session.locked;
    // The computer must not answer the replies of a lesson.
    const play = (/** @type {string[]} */ moves) =>
      session.change({
        ...(!isOwnMove && { opponent: "human" }),
        position,
        moves: [...played.slice(0, ply), ...moves],
        ply: Infinity,
      });
    const answer = async (/** @type {string} */ reply) => {
      try {
        const after = Guide.after(line, [reply]);
        const { finished, to_move } = await api.position(after, working.signal);
        const next = !finished && to_move === step.winner ? await guide.stepAt(after, working.signal) : null;
        await play([reply, ...(next?.branches[0].moves ?? [])]);
      } catch (error) {
        session.complain(reason(error));
      }
    };
    const size = say("strategySize", playerName(step.winner), step.positions.toLocaleString("en"));
    const headings = [say("reply"), say("answer"), say("value")].map((word) => html("span", {}, word));
    return [
      html("p", { class: "evaluation" }, size),
      html("div", { class: "note headings" }, headings),
      html(
        "ul",
        {},
        step.branches.map((branch) => row(branch, play, answer, point)),
      ),
    ];
  }

  async function follow() {
    const { line, scene, thinking } = session;
    back.disabled = scene.sitting.ply === 0;
    const subject = JSON.stringify([line, scene.sitting.opponent]);
    if (sheet.hidden || !table.ready || subject === shown) return;
    shown = subject;
    working.abort();
    working = new AbortController();
    const current = AbortSignal.any([signal, working.signal]);
    if (scene.view.finished) return fill(body, html("p", { class: "evaluation" }, outcome(scene.view)));
    fill(body, waiting(say("working")));
    if (thinking) return;
    try {
      const step = await guide.stepAt(line, current);
      await handsOff();
      current.throwIfAborted();
      winner = step?.winner ?? 0;
      fill(body, step ? listing(step, line) : html("p", { class: "note" }, say("noStrategy")));
    } catch (error) {
      if (!current.aborted) fill(body, problem(reason(error), retry));
    }
  }

  function retry() {
    shown = "";
    follow();
  }

  session.addEventListener("change", follow);
  table.addEventListener("change", follow);
  sheet.addEventListener("open", follow);
  table.want();
  return [
    html("section", { class: "strategy-heading" }, html("p", { class: "note" }, say("strategyHelp")), back),
    tableCard(session, () => true, "needsTable"),
    body,
  ];
}
