/** The board beside the editor, on which the rules can be played and solved. */

import { api } from "../api.js";
import { Board } from "../board/board.js";
import { fill, html } from "../dom.js";
import { local, say } from "../language.js";
import { controls } from "../panels/controls.js";
import { opponentChoice, statusBar } from "../panels/status.js";
import { tableCard } from "../panels/table-card.js";
import { Session } from "../session.js";
import { sentence } from "../verdict.js";
import { notice, problem, toggle } from "../widgets.js";

/** @param {Session} session */
function verdict(session) {
  const onOff = toggle(say("analysis"), session.sitting.analysis, (on) => session.change({ analysis: on }));
  const words = html("div");
  session.addEventListener("change", () => {
    const { analysis, scene, study } = session;
    /** @type {HTMLInputElement} */ (onOff.control).checked = session.sitting.analysis;
    const look = `evaluation ${analysis?.value ? "exact" : "guess"}`;
    fill(
      words,
      analysis && html("p", { class: look }, sentence(analysis, scene.view.to_move)),
      problem(study.error),
    );
  });
  return html(
    "div",
    { class: "trial-verdict" },
    onOff,
    opponentChoice(session),
    words,
    tableCard(session, () => true, "searchInstead"),
  );
}

/**
 * `close` must be called while requests still carry these rules.
 * @param {import("../session.js").Scene} scene
 * @param {AbortSignal} page Aborted when the visitor leaves the editor.
 */
export function trial(scene, page) {
  const closing = new AbortController();
  const signal = AbortSignal.any([page, closing.signal]);
  const session = new Session(scene, signal);
  const { table } = session;
  const board = new Board(
    (move) => session.play(move),
    () => session.complain(session.lockReason),
  );
  session.addEventListener("change", () => {
    const { view, previous } = session.scene;
    board.show({ view, previous, locked: session.locked, rated: session.analysis?.moves ?? [] });
    board.suggest(session.hint);
  });
  let isSolving = false;
  table.addEventListener("ready", () => session.change({ analysis: true }));
  table.addEventListener("change", () => (isSolving = table.status?.state === "solving"));
  const parts = [
    notice(scene.view.warnings.map(local)),
    statusBar(session),
    board.element,
    controls(session, board.element, signal),
    verdict(session),
  ];
  // No text is solved unasked, since each keystroke may make another game.
  table.wanted = true;
  table.ask("table");
  session.resume();
  const close = () => {
    // The rules are gone, so nobody could use the table. A failure would say no more than that.
    if (isSolving) api.table("cancel", scene.sitting.game, page).catch(() => {});
    closing.abort();
  };
  return { parts, session, close };
}
