/** What stands where a table is missing: its size, and the solve with its progress. */

import { fill, html } from "../dom.js";
import { local, roughBytes, roughCount, roughTime, say } from "../language.js";
import { button, problem } from "../widgets.js";

/** @param {import("../types.js").TableStatus} status */
function size({ estimate, fits }) {
  if (!estimate) return "";
  const { positions, memory, seconds } = estimate;
  return say(
    fits ? "estimate" : "positionsOnly",
    roughCount(positions),
    roughBytes(memory),
    roughTime(seconds),
  );
}

/**
 * @param {import("../session.js").Session} session
 * @param {() => boolean} matters Whether the lack of a table is worth telling.
 * @param {"searchInstead" | "needsTable"} consequence
 */
export function tableCard(session, matters, consequence) {
  const { table } = session;
  const words = html("div");
  const bar = html("progress", { "aria-label": say("solving") });
  // These two outlive each update, so that a click is never lost to one.
  const solve = button(say("solve"), () => table.ask("solve"), { class: "primary" });
  const cancel = button(say("cancel"), () => table.ask("cancel"));
  const card = html("section", { class: "table-card" }, words, bar, solve, cancel);
  const update = () => {
    const { status, error } = table;
    card.hidden = !(status || error) || table.ready || !matters();
    const { progress, fits, problem_message: obstacle } = status ?? {};
    fill(
      words,
      status && [
        html("strong", {}, say(progress ? "solving" : fits ? "notSolved" : "tooLarge")),
        " ",
        progress ? local(progress.label) : `${size(status)} ${say(consequence)}`,
      ],
      problem(error || (fits && obstacle ? local(obstacle) : "")),
    );
    bar.hidden = cancel.hidden = !progress;
    solve.hidden = !!progress || !fits;
    if (progress?.total) bar.value = progress.done / progress.total;
    else bar.removeAttribute("value");
  };
  table.addEventListener("change", update);
  session.addEventListener("change", update);
  update();
  return card;
}
