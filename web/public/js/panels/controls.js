/** The buttons under the board, and their keys. */

/** @import { Session } from "../session.js" */

import { fill, html } from "../dom.js";
import { say } from "../language.js";
import { recall, remember } from "../preferences.js";
import { button, icon, moveButton, notice, toggle } from "../widgets.js";
import { LOOSE_IN_STATUS, looseMoves } from "./status.js";

/**
 * @param {Session} session
 * @returns {{ name: "undo" | "redo" | "hint" | "rematch", key?: string, can: () => boolean, run: () => unknown }[]}
 */
function commands(session) {
  return [
    { name: "undo", key: "u", can: () => session.undoPly >= 0, run: () => session.undo() },
    {
      name: "redo",
      key: "r",
      can: () => session.scene.view !== session.scene.end,
      run: () => session.redo(),
    },
    {
      name: "hint",
      key: "h",
      can: () => !session.scene.view.finished && !session.locked,
      run: () => session.askHint(),
    },
    { name: "rematch", can: () => session.sitting.moves.length > 0, run: () => session.rematch() },
  ];
}

/**
 * @param {Session} session
 * @param {HTMLInputElement} entry
 * @param {KeyboardEvent} event
 */
function shortcut(session, entry, event) {
  const typing = /** @type {Element} */ (event.target).closest(
    "input:not([type=checkbox]), textarea, select, dialog",
  );
  if (typing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  /** @type {Record<string, (() => unknown) | undefined>} */
  const actions = {
    arrowleft: () => session.step(-1),
    arrowright: () => session.step(1),
    home: () => session.change({ ply: 0 }),
    end: () => session.change({ ply: Infinity }),
    a: () => session.change(() => ({ analysis: !session.sitting.analysis })),
    "/": () => entry.focus(),
  };
  const key = event.key.toLowerCase();
  const action = actions[key] ?? commands(session).find((command) => command.key === key)?.run;
  if (!action) return;
  event.preventDefault();
  action();
}

/**
 * @param {Session} session
 * @param {HTMLElement} board
 * @param {AbortSignal} signal
 */
export function controls(session, board, signal) {
  const all = commands(session);
  const buttons = all.map(({ name, run }) => button([icon(name), say(name)], run));
  const loose = html("div", { class: "loose", hidden: true });
  const message = html("div", { class: "message" });
  const entry = html("input", {
    placeholder: say("typeMove"),
    "aria-label": say("typeMove"),
    autocapitalize: "off",
    spellcheck: "false",
  });
  const submit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const typed = entry.value.trim();
    // The field is free at once for the next move. A refused one comes back to be mended.
    entry.value = "";
    if (typed && !(await session.play(typed))) entry.value ||= typed;
  };
  const seeThrough = (/** @type {boolean} */ on) => {
    remember("covered", String(on));
    board.classList.toggle("see-through", on);
  };
  const covered = toggle(say("showCovered"), recall("covered") === "true", seeThrough);
  seeThrough(recall("covered") === "true");
  covered.hidden = true;
  session.addEventListener("change", () => {
    const { view } = session.scene;
    all.forEach(({ can }, number) => (buttons[number].disabled = !can()));
    buttons.at(-1)?.classList.toggle("primary", view.finished);
    // Only pieces of several sizes cover one another.
    const pieces = view.picture?.places.flatMap((place) => place.pieces) ?? [];
    const sizes = new Map(pieces.map(({ shape, size }) => [shape, size]));
    covered.hidden &&=
      pieces.every(({ shape, size }) => size === sizes.get(shape)) &&
      !view.picture?.places.some((place) => place.pieces.length > 1);
    const moves = looseMoves(view);
    const offer = (/** @type {string} */ move) =>
      moveButton(move, () => session.play(move), { disabled: session.locked, "data-key": move });
    fill(loose, (!view.picture || moves.length > LOOSE_IN_STATUS) && moves.map(offer));
    // Once it has been needed it keeps its room, so that nothing below it moves.
    loose.hidden &&= !loose.hasChildNodes();
    if (session.error !== message.textContent)
      fill(message, session.error && notice([session.error], () => session.dismiss()));
  });
  addEventListener("keydown", (event) => shortcut(session, entry, event), { signal });
  return html(
    "div",
    { class: "controls" },
    loose,
    html("div", { class: "commands" }, buttons),
    html("div", { class: "extras" }, html("form", { onsubmit: submit }, entry), covered),
    message,
  );
}
