/** The value through the game: up is good for the first player. Hollow points are estimates. */

/** @import { Session } from "../session.js" */
/** @import { Player, Verdict } from "../types.js" */

import { svg } from "../dom.js";
import { playerName, say } from "../language.js";
import { DRAW, MISTAKES, height, sentence } from "../verdict.js";
import { outcome } from "./status.js";

const [WIDTH, HEIGHT, MARGIN, LEGEND] = [380, 84, 8, 92];
/** A short game does not stretch across the whole chart. */
const LEAST_PLIES = 8;

/**
 * What is known of the position after `ply` moves. The board's own analysis comes first, so that the two agree.
 * @param {Session} session
 * @param {number} ply
 * @returns {{ verdict: Verdict, player: Player, words: string } | null}
 */
function standing({ study, scene: { end, sitting } }, ply) {
  const player = end.played[ply]?.player ?? end.to_move;
  if (ply === end.played.length && end.finished) {
    /** @type {Verdict} */
    const verdict = end.winner ? { value: "win", remoteness: 0, score: null, margin: end.margin } : DRAW;
    return { verdict, player: end.winner ?? player, words: outcome(end) };
  }
  const analysis = ply === sitting.ply || ply === end.played.length ? study.analysisAt(ply) : null;
  const verdict = analysis ?? study.review.at(ply)?.best;
  return verdict ? { verdict, player, words: sentence(verdict, player) } : null;
}

/** @param {Session} session */
export function chart(session) {
  const { study, sitting } = session;
  const step = (WIDTH - 2 * MARGIN - LEGEND) / Math.max(sitting.moves.length, LEAST_PLIES);
  const middle = HEIGHT / 2;
  const known = Array.from({ length: sitting.moves.length + 1 }, (_, ply) => {
    const found = standing(session, ply);
    if (!found) return [];
    return {
      ...found,
      ply,
      cx: MARGIN + ply * step,
      cy: middle - height(found.verdict, found.player) * (middle - MARGIN),
    };
  }).flat();
  const curve = known.map(({ cx, cy }) => `${cx} ${cy}`).join(" ");
  const stops = known.map(({ verdict, words, ply, cx, cy }) => {
    const mistake = MISTAKES[study.review[ply - 1]?.grade];
    return svg(
      "g",
      { class: ply === sitting.ply ? "stop current" : "stop", onclick: () => session.change({ ply }) },
      svg("title", {}, `${ply}: ${words}`),
      svg("rect", { x: cx - step / 2, width: step, height: HEIGHT }),
      svg("circle", {
        cx,
        cy,
        r: mistake ? 5 : Math.min(3, step / 2),
        class: mistake ? "mistake" : verdict.value ? "exact" : "guess",
      }),
    );
  });
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": say("chart") },
    svg("path", { class: "axis", d: `M0 ${middle}H${WIDTH}` }),
    svg("text", { x: WIDTH - 6, y: 16 }, `▲ ${playerName(1)}`),
    svg("text", { x: WIDTH - 6, y: HEIGHT - 9 }, `▼ ${playerName(2)}`),
    curve && [
      svg("path", { class: "area", d: `M${known[0].cx} ${middle}L${curve}V${middle}Z` }),
      svg("path", { class: "curve", d: `M${curve}` }),
    ],
    stops,
  );
}
