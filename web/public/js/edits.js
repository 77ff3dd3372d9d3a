/** Notices when a served rules file has been saved. */

/** @import { Definition } from "./types.js" */

import { api } from "./api.js";

const POLL_MILLISECONDS = 2000;

/**
 * Asks now and then while the page is in view, and whenever it gets the focus.
 * @param {Definition[]} shown The games on the page. Nothing is asked unless one of them is a file.
 * @param {() => unknown} onEdit
 * @param {AbortSignal} signal
 */
export function watchEdits(shown, onEdit, signal) {
  const files = shown.filter(({ file }) => file);
  if (!files.length || signal.aborted) return;
  const look = async () => {
    if (document.hidden) return;
    // A server that has stopped may be started again.
    const answer = await api.games(signal).catch(() => null);
    const isEdited = (/** @type {Definition} */ { name, file }) =>
      answer?.games.find((game) => game.name === name)?.file?.digest !== file?.digest;
    if (answer && !signal.aborted && files.some(isEdited)) onEdit();
  };
  const timer = setInterval(look, POLL_MILLISECONDS);
  signal.addEventListener("abort", () => clearInterval(timer));
  addEventListener("focus", look, { signal });
}
