/** Copying a game out, and pasting one in. */

import { reason } from "../api.js";
import { fill, html } from "../dom.js";
import { say } from "../language.js";
import { button, problem } from "../widgets.js";

const CONFIRMATION_MILLISECONDS = 1200;

/**
 * @param {string} label
 * @param {() => string} text
 */
export function copier(label, text) {
  const control = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
      control.textContent = say("copied");
      setTimeout(() => (control.textContent = label), CONFIRMATION_MILLISECONDS);
    } catch {
      // Browsers keep the clipboard from pages that another machine serves over plain HTTP.
      prompt(say("copyByHand"), text());
    }
  });
  return control;
}

/** @param {import("../session.js").Session} session */
export function sharePanel(session) {
  const trouble = html("div");
  /**
   * @param {string} label
   * @param {() => string} current
   * @param {(typed: string, submitter: HTMLElement | null) => Partial<import("../address.js").Sitting>} meaning
   */
  const row = (label, current, meaning) => {
    /** @type {HTMLInputElement} */
    const input = html("input", {
      autocapitalize: "off",
      spellcheck: "false",
      onfocus: () => input.select(),
    });
    let shown = "";
    session.addEventListener("change", () => {
      if (current() === shown) return;
      input.value = shown = current();
      fill(trouble);
    });
    const load = async (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      try {
        await session.attempt({ ...meaning(input.value, event.submitter), ply: Infinity });
        fill(trouble);
      } catch (error) {
        fill(trouble, problem(reason(error)));
      }
    };
    return html(
      "form",
      { onsubmit: load },
      html("label", {}, label, input),
      html("button", {}, say("load")),
      copier(say("copy"), current),
    );
  };
  const onward = html("button", { class: "onward" }, say("loadOnward"));
  session.addEventListener("change", () => (onward.hidden = !session.sitting.position));
  const moves = row(
    say("moveList"),
    () => session.sitting.moves.join(" "),
    (typed, submitter) => ({ moves: [typed], ...(submitter !== onward && { position: "" }) }),
  );
  moves.append(onward);
  return html(
    "details",
    { class: "share" },
    html("summary", {}, say("share")),
    moves,
    row(
      say("position"),
      () => session.scene.view.position,
      (typed) => ({ position: typed.trim(), moves: [] }),
    ),
    trouble,
    copier(say("copyLink"), () => location.href),
  );
}
