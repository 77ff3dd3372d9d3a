/** The value of the position on the board, its best line, and the value of every move. */

/** @import { Analysis } from "../types.js" */
/** @import { Session } from "../session.js" */

import { fill, html } from "../dom.js";
import { local, say } from "../language.js";
import { chip, phrase, sentence } from "../verdict.js";
import { moveButton, problem, toggle, waiting } from "../widgets.js";
import { outcome } from "./status.js";

/**
 * @param {Session} session
 * @param {Analysis} analysis
 */
function summary(session, analysis) {
  const { value, depth, grundy, parts, line, moves } = analysis;
  const proof = analysis.from_table ? "fromTable" : parts.length ? "fromParts" : "proven";
  const origin = value ? say(proof) : say("estimated", depth ?? 0);
  const shown = parts.map(({ name, grundy }) =>
    html("span", { class: "part" }, name, html("b", { title: say("grundyIs", grundy) }, `∗${grundy}`)),
  );
  const source = moves[0].repetition ? say("byRepetition") : origin;
  const steps = line.map((move, step) =>
    moveButton(move, () => session.tryLine(line.slice(0, step + 1)), { class: "move" }),
  );
  return [
    html(
      "p",
      { class: `evaluation ${value ? "exact" : "guess"}` },
      sentence(analysis, session.scene.view.to_move),
    ),
    html("p", { class: "note" }, source, grundy !== null && ` · ${say("grundyIs", grundy)}`),
    parts.length > 0 && html("div", { class: "line" }, html("span", { class: "note" }, say("parts")), shown),
    html("div", { class: "line" }, html("span", { class: "note" }, say("bestLine")), steps),
  ];
}

/**
 * @param {Session} session
 * @param {Analysis} analysis
 * @param {(move: string) => void} point
 */
function moveList(session, { moves, grundy }, point) {
  const rows = moves.map((rated, place) => {
    const { move, endless } = rated;
    const aside = endless && html("small", {}, say("repeats", phrase(endless)));
    const nimber = grundy !== null && html("span", { class: "grundy" }, String(rated.grundy ?? "–"));
    return moveButton(
      [html("span", { class: "move" }, move), chip(rated), nimber, aside],
      () => session.tryLine([move]),
      {
        "data-key": `rated ${place}`,
        onpointerenter: () => point(move),
        onfocus: () => point(move),
        onpointerleave: () => point(""),
        onblur: () => point(""),
      },
    );
  });
  const headings = [say("move"), say("value"), ...(grundy === null ? [] : [say("grundy")])];
  return html(
    "div",
    { class: "rated" },
    html(
      "div",
      { class: "note" },
      headings.map((heading) => html("span", {}, heading)),
    ),
    rows,
  );
}

/** @param {import("../types.js").View} view Of a finished game. */
function result(view) {
  return html(
    "div",
    { class: "result" },
    html("p", { class: "evaluation" }, outcome(view)),
    view.ending && html("p", {}, local(view.ending)),
    view.played.length > 0 && html("p", { class: "note" }, say("lookBack")),
  );
}

/**
 * @param {Session} session
 * @param {(move: string) => void} point Points out a move on the board, or none.
 */
export function analysisPanel(session, point) {
  const onOff = toggle(say("analysis"), session.sitting.analysis, (on) => session.change({ analysis: on }));
  const refining = html("span", { class: "note waiting" }, say("refining"));
  const body = html("div", { class: "analysis" });
  /** @type {Analysis | null} */
  let listed = null;
  let listedScene = session.scene;
  session.addEventListener("change", () => {
    const { analysis, sitting, scene, study } = session;
    const error = sitting.analysis ? study.error : "";
    const awaited = sitting.analysis && !analysis && !scene.view.finished && !error;
    /** @type {HTMLInputElement} */ (onOff.control).checked = sitting.analysis;
    refining.hidden = !analysis || analysis.settled || !!error;
    // Its height is the same at every move, the last included, so that the chart stays under the pointer.
    body.classList.toggle("on", sitting.analysis);
    // The last analysis stays, dimmed, until the next arrives: clearing it would make the panel flash.
    body.inert = awaited && listed !== null;
    if (!error && (awaited ? listed : analysis && analysis === listed)) return;
    listed = error ? null : analysis;
    const scrolled = body.querySelector(".rated")?.scrollTop ?? 0;
    const trouble = problem(error, () => session.resume());
    if (analysis) fill(body, trouble, summary(session, analysis), moveList(session, analysis, point));
    else if (awaited) fill(body, waiting(say("analysing")));
    else if (sitting.analysis) fill(body, trouble, scene.view.finished && result(scene.view));
    else fill(body, html("p", { class: "note" }, say("analysisOff")));
    // A refinement keeps the reader's place in the list, and a new position does not.
    if (scene === listedScene) body.querySelector(".rated")?.scrollTo(0, scrolled);
    listedScene = scene;
  });
  return html("section", {}, html("div", { class: "analysis-heading" }, onOff, refining), body);
}
