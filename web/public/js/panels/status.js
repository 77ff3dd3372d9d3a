/** The bar over the board: whose turn it is or how the game ended, and what there is to do about it. */

/** @import { Session } from "../session.js" */
/** @import { View } from "../types.js" */

import { OPPONENTS, opponentNamed, seatOf } from "../address.js";
import { fill, html } from "../dom.js";
import { local, playerName, say } from "../language.js";
import { button, dropDown, moveButton } from "../widgets.js";

/** How many moves without clicks fit in the bar. More go under the board. */
export const LOOSE_IN_STATUS = 2;

/** @param {View} view Of a finished game. */
export function outcome({ winner, margin, repetition }) {
  if (winner && margin) return say("winsBy", playerName(winner), margin);
  return winner ? say("wins", playerName(winner)) : say(repetition ? "repetition" : "drawn");
}

/**
 * The moves that no click makes, such as a pass. In a game with no picture they are all of them.
 * @param {View} view
 */
export function looseMoves({ moves, picture }) {
  const clickable = new Set(picture?.moves.filter(({ clicks }) => clicks.length).map(({ move }) => move));
  return moves.filter((move) => !clickable.has(move));
}

/** @param {string} move */
const spoken = (move) => (move === "pass" ? say("pass") : move);

/** @param {Session} session */
function headline(session) {
  const { view, sitting } = session.scene;
  if (view.finished) {
    const seat = sitting.you ?? seatOf(sitting);
    return seat !== "both" && view.winner
      ? say(view.winner === seat ? "youWin" : "computerWins")
      : outcome(view);
  }
  if (sitting.opponent === "human") return say("toMove", playerName(view.to_move));
  if (session.thinking) return say(session.stalled ? "stalled" : "thinking");
  return say(session.locked ? "lookingBack" : "yourTurn");
}

/** @param {Session} session */
function detail(session) {
  const { view, sitting } = session.scene;
  if (view.ending) return local(view.ending);
  if (session.locked && !session.thinking) return say("computerPlayed", spoken(sitting.moves[sitting.ply]));
  return sitting.ply > 0 && say("lastMove", spoken(sitting.moves[sitting.ply - 1]));
}

/** @param {Session} session */
function actions(session) {
  const { view } = session.scene;
  const primary = { class: "primary", "data-key": "action" };
  if (session.thinking) return session.stalled && button(say("retry"), () => session.resume(), primary);
  if (session.locked) return button(say("continue"), () => session.redo(), primary);
  if (session.hint)
    return moveButton(say("hintIs", spoken(session.hint)), () => session.play(session.hint), primary);
  const loose = view.picture ? looseMoves(view) : [];
  const look = loose.length === view.moves.length ? primary : {};
  return (
    loose.length <= LOOSE_IN_STATUS &&
    loose.map((move) => moveButton(spoken(move), () => session.play(move), look))
  );
}

/** @param {Session} session */
export function statusBar(session) {
  const status = html("div", { class: "status", role: "status" });
  const offers = html("div", { class: "offers" });
  const bar = html("div", { class: "status-bar" }, status, offers);
  session.addEventListener("change", () => {
    const { view } = session.scene;
    const player = view.finished ? view.winner : view.to_move;
    const token =
      view.picture?.shared_pieces === false
        ? html("i", { class: `swatch ${player === 1 ? "red" : "blue"}`, "aria-hidden": true })
        : html("i", { class: "swatch numbered", "aria-hidden": true }, String(player));
    const words = html(
      "div",
      {},
      html("span", {}, headline(session)),
      " ",
      html("small", {}, detail(session)),
    );
    // A screen reader says it again each time that it is written.
    if (!words.isEqualNode(status.lastChild)) fill(status, player !== null && token, words);
    fill(offers, actions(session));
    bar.classList.toggle("over", view.finished);
    bar.classList.toggle("thinking", session.thinking && !session.stalled);
  });
  return bar;
}

/** @param {Session} session */
export function opponentChoice(session) {
  const choice = dropDown(
    OPPONENTS.map((name) => [name, say(name)]),
    session.sitting.opponent,
    { "aria-label": say("opponent") },
  );
  let shown = session.sitting.opponent;
  choice.addEventListener("change", async () => {
    const opponent = opponentNamed(choice.value);
    await session.change(() => {
      const { sitting, view } = session.scene;
      // Whoever calls in the computer keeps the side that is to move.
      return { opponent, side: sitting.opponent === "human" && !view.finished ? view.to_move : sitting.side };
    });
    choice.value = session.sitting.opponent;
  });
  session.addEventListener("change", () => {
    if (shown !== session.sitting.opponent) choice.value = shown = session.sitting.opponent;
  });
  return choice;
}
