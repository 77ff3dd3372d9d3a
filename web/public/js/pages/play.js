/** The board with its controls, and the tabs beside it. */

/** @import { Definition } from "../types.js" */

import { link, sittingLink } from "../address.js";
import { Board } from "../board/board.js";
import { fill, html } from "../dom.js";
import { local, say } from "../language.js";
import { analysisPanel } from "../panels/analysis.js";
import { controls } from "../panels/controls.js";
import { historyPanel } from "../panels/history.js";
import { reportsPanel } from "../panels/reports.js";
import { departures, editLink, rules, settings } from "../panels/rules.js";
import { sharePanel } from "../panels/share.js";
import { opponentChoice, statusBar } from "../panels/status.js";
import { strategyPanel } from "../panels/strategy.js";
import { tableCard } from "../panels/table-card.js";
import { Session, loadScene } from "../session.js";
import { button, notice } from "../widgets.js";

/**
 * Each tab's content is built when it is first opened. Its sheet gets an `open` event every time.
 * @param {[label: string, build: (sheet: HTMLElement) => import("../dom.js").Child[]][]} pages
 */
function tabs(pages) {
  const sheets = pages.map(([label]) =>
    html("div", { class: "sheet", role: "tabpanel", "aria-label": label }),
  );
  const handles = pages.map(([label], number) => button(label, () => open(number), { role: "tab" }));
  const open = (/** @type {number} */ chosen) => {
    if (!sheets[chosen].hasChildNodes()) fill(sheets[chosen], pages[chosen][1](sheets[chosen]));
    sheets.forEach((sheet, number) => (sheet.hidden = number !== chosen));
    handles.forEach((handle, number) => handle.setAttribute("aria-selected", String(number === chosen)));
    sheets[chosen].dispatchEvent(new Event("open"));
  };
  open(0);
  return html(
    "aside",
    { class: "card side" },
    html("div", { class: "tabs", role: "tablist" }, handles),
    sheets,
  );
}

/**
 * Keeps the game in the URL. Moves that are given up stay in the browser's history, one step back.
 * @param {import("../address.js").Sitting} sitting
 * @param {import("../address.js").Sitting} before
 */
function record(sitting, before) {
  const address = sittingLink(sitting);
  const keepsAll =
    sitting.position === before.position && before.moves.every((move, ply) => move === sitting.moves[ply]);
  if (address !== location.hash) history[keepsAll ? "replaceState" : "pushState"](null, "", address);
}

/**
 * @param {Definition} definition
 * @param {import("../address.js").Address} address
 * @param {AbortSignal} signal
 */
export async function playPage(definition, address, signal) {
  const asked = address.readSitting();
  const session = new Session(await loadScene(asked, signal), signal);
  const { game, moves } = session.sitting;
  if (asked.ply > moves.length && asked.ply < Infinity)
    address.complaints.push(say("plyPastEnd", asked.ply, moves.length));
  const board = new Board(
    (move) => session.play(move),
    () => session.complain(session.lockReason),
  );
  const point = (/** @type {string} */ move) => board.suggest(move || session.hint);
  let recorded = session.sitting;
  session.addEventListener("change", () => {
    const { view, previous } = session.scene;
    board.show({ view, previous, locked: session.locked, rated: session.analysis?.moves ?? [] });
    point("");
    record(session.sitting, recorded);
    recorded = session.sitting;
  });
  const usesTable = () => session.sitting.analysis || session.sitting.opponent === "perfect";
  const page = html(
    "div",
    { class: "play" },
    html(
      "div",
      { class: "play-heading" },
      html("h1", {}, local(definition.title)),
      html("span", { class: "note" }, settings(definition, game)),
      html("a", { href: link({ about: game }) }, say("newGame")),
      opponentChoice(session),
    ),
    html(
      "section",
      { class: "table" },
      notice(session.scene.view.warnings.map(local)),
      statusBar(session),
      board.element,
      controls(session, board.element, signal),
    ),
    tabs([
      [
        say("tabGame"),
        () => [
          tableCard(session, usesTable, "searchInstead"),
          analysisPanel(session, point),
          historyPanel(session),
          sharePanel(session),
        ],
      ],
      [say("tabStrategy"), (sheet) => strategyPanel(session, sheet, point, signal)],
      [say("tabReports"), () => reportsPanel(session, signal)],
      [
        say("tabRules"),
        () => [
          html(
            "div",
            { class: "prose" },
            departures(definition, game),
            rules(definition),
            editLink(definition, game),
            html("h3", {}, say("keyboard")),
            html("p", {}, say("keyboardHelp")),
          ),
        ],
      ],
    ]),
  );
  session.resume();
  return page;
}
