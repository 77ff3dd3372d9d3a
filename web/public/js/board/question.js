/** What the board asks when clicks leave more than one move open. */

/** @import { Child } from "../dom.js" */

import { fill, html } from "../dom.js";
import { say } from "../language.js";
import { moveButton } from "../widgets.js";

/** The room left between the question and the spot that it is about, for a fingertip. */
const CLEARANCE_PIXELS = 26;

/** @typedef {{ key: string, content: Child[], choose: () => unknown }} Answer */

export class Question {
  element = html("div", { class: "question", role: "group", "aria-label": say("whichMove") });
  /** The click that follows a tap goes to whatever is under the finger by then, and is no answer. */
  #pressed = false;

  constructor() {
    this.element.addEventListener("pointerdown", () => (this.#pressed = true));
  }

  close() {
    this.#pressed = false;
    fill(this.element);
  }

  /**
   * @param {string} words
   * @param {Answer[]} answers
   * @param {DOMPoint | null} spot On the screen. Without one the question stands over the board, hiding no place.
   */
  ask(words, answers, spot) {
    this.#pressed = false;
    const offer = (/** @type {Answer} */ { key, content, choose }) =>
      moveButton(content, ({ detail }) => (this.#pressed || detail === 0) && choose(), {
        "data-choice": key,
        "data-key": key,
      });
    fill(this.element, words && html("span", {}, words), answers.map(offer));
    this.element.classList.toggle("docked", !spot);
    const { style, parentElement: board } = this.element;
    style.left = style.top = "";
    if (!spot || !board) return;
    const frame = board.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = this.element;
    const [x, y] = [spot.x - frame.left, spot.y - frame.top];
    const above = y - height - CLEARANCE_PIXELS;
    style.left = `${Math.max(0, Math.min(x - width / 2, frame.width - width))}px`;
    style.top = `${above >= Math.max(0, -frame.top) ? above : y + CLEARANCE_PIXELS}px`;
  }
}
