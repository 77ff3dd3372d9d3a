/** The moves played, with the chart of their values and the mistakes among them. */

/** @import { Session } from "../session.js" */

import { fill, html } from "../dom.js";
import { say } from "../language.js";
import { MISTAKES } from "../verdict.js";
import { button, icon, moveButton } from "../widgets.js";
import { chart } from "./chart.js";

const MOST_BETTER_MOVES = 4;
const STEPS = /** @type {[name: "first" | "back" | "forward" | "last", plies: number][]} */ ([
  ["first", -Infinity],
  ["back", -1],
  ["forward", 1],
  ["last", Infinity],
]);

/**
 * @param {Session} session
 * @param {import("../types.js").ReviewedMove} reviewed
 * @param {number} ply How many moves came before it.
 */
function mistake(session, { move, grade, better, cost, settled }, ply) {
  const fault = MISTAKES[grade];
  const instead = (/** @type {string} */ other) =>
    moveButton(
      other,
      () => session.change({ moves: [...session.sitting.moves.slice(0, ply), other], ply: Infinity }),
      { class: "move" },
    );
  return (
    (fault || !!cost) &&
    html(
      "li",
      { class: !settled && "unsettled" },
      button(`${ply + 1}. ${move}${fault?.sign ?? ""}`, () => session.change({ ply }), {
        class: fault ? "move mistake" : "move",
      }),
      fault && ` ${say(fault.words)}`,
      !!cost && ` ${say("pointsLost", cost)}`,
      ` ${say("better")} `,
      better.slice(0, MOST_BETTER_MOVES).map(instead),
    )
  );
}

/** @param {Session} session */
export function historyPanel(session) {
  // These outlive each update, so that no quick click is lost to one.
  const steppers = STEPS.map(([name, plies]) =>
    button(icon(name), () => session.step(plies), { class: "quiet", title: say(name) }),
  );
  const progress = html("span", { class: "note progress" });
  const body = html("div");
  session.addEventListener("change", () => {
    const { moves, ply, analysis } = session.sitting;
    const { study } = session;
    const review = analysis ? study.review : [];
    steppers.forEach((stepper, number) => (stepper.disabled = ply === (number < 2 ? 0 : moves.length)));
    const unsettled = analysis && moves.length > 0 && !study.settled;
    progress.textContent = !unsettled
      ? ""
      : study.error
        ? say("unfinished")
        : say("reviewing", study.settledMoves, moves.length);
    progress.classList.toggle("waiting", unsettled && !study.error);
    const played = moves.map((move, before) => {
      const fault = MISTAKES[review[before]?.grade];
      return button(
        [html("small", {}, `${before + 1}.`), html("span", {}, move, fault?.sign)],
        () => session.change({ ply: before + 1 }),
        {
          class: `move ${fault ? "mistake" : ""} ${before >= ply ? "undone" : ""}`,
          "aria-current": before + 1 === ply,
          "data-key": `played ${before}`,
        },
      );
    });
    fill(
      body,
      analysis && moves.length > 0 && chart(session),
      moves.length ? html("div", { class: "played" }, played) : html("p", { class: "note" }, say("noMoves")),
      html(
        "ul",
        { class: "mistakes" },
        review.map((reviewed, before) => mistake(session, reviewed, before)),
      ),
    );
  });
  const heading = html("div", { class: "history-heading" }, html("h2", {}, say("moves")), progress, steppers);
  return html("section", { class: "history" }, heading, body);
}
