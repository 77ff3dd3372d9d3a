/** The `count` and `stats` reports of the game on show. */

import { api, reason } from "../api.js";
import { fill, html } from "../dom.js";
import { say } from "../language.js";
import { button, problem, waiting } from "../widgets.js";
import { tableCard } from "./table-card.js";

/**
 * Shows a report over the page, in a frame that may run nothing.
 * @param {Element} parent
 * @param {string} title
 * @param {string} fileName
 * @param {string} page
 */
function present(parent, title, fileName, page) {
  const href = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  const onclose = () => {
    URL.revokeObjectURL(href);
    dialog.remove();
  };
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    { class: "report", "aria-label": title, onclose },
    html(
      "div",
      {},
      html("h2", {}, title),
      html("a", { href, download: `${fileName.replace(/\W+/g, "-")}.html` }, say("save")),
      button(say("close"), () => dialog.close(), { autofocus: true }),
    ),
    html("iframe", { title, sandbox: true, srcdoc: page }),
  );
  parent.closest("main")?.append(dialog);
  if (dialog.isConnected) dialog.showModal();
}

/**
 * @param {string} game
 * @param {"count" | "stats"} kind
 * @param {AbortSignal} signal
 */
function offer(game, kind, signal) {
  const progress = html("div");
  const open = button(say(`${kind}Open`), async () => {
    const work = new AbortController();
    open.hidden = true;
    fill(
      progress,
      waiting(say("working")),
      button(say("cancel"), () => work.abort()),
    );
    try {
      const report = await api.report(game, kind, AbortSignal.any([signal, work.signal]));
      present(open, say(`${kind}Report`), `${kind} ${game}`, report.html);
      fill(progress);
    } catch (error) {
      fill(progress, problem(reason(error)));
    }
    open.hidden = false;
  });
  const section = html(
    "section",
    { class: "offer" },
    html("h2", {}, say(`${kind}Report`)),
    html("p", { class: "note" }, say(`${kind}Help`)),
    open,
    progress,
  );
  return { section, open };
}

/**
 * @param {import("../session.js").Session} session
 * @param {AbortSignal} signal
 */
export function reportsPanel(session, signal) {
  const { table, sitting } = session;
  const [count, stats] = [offer(sitting.game, "count", signal), offer(sitting.game, "stats", signal)];
  const update = () => (stats.open.disabled = !table.ready);
  table.addEventListener("change", update);
  update();
  table.want();
  return [count.section, stats.section, tableCard(session, () => true, "needsTable")];
}
