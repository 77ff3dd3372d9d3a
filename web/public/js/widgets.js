/** The controls that several pages use. */

import { html, svg } from "./dom.js";
import { isRepeat } from "./gesture.js";
import { say } from "./language.js";

const ICONS = {
  first: "M6 5v14M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  forward: "M9 6l7 6-7 6",
  last: "M18 5v14M6 6l7 6-7 6",
  undo: "M9 14L4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "M15 14l5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  rematch: "M20 12a8 8 0 1 1-3-6.2M20 4v5h-5",
  close: "M6 6l12 12M18 6L6 18",
  moon: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5L19 19M5 19l1.5-1.5M17.5 6.5L19 5",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: ICONS[name] }),
  );
}

/**
 * @param {import("./dom.js").Child | import("./dom.js").Child[]} content
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function button(content, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, content);
}

/**
 * A button that plays a move. By the second half of a double click, another move would be in its place.
 * @type {typeof button}
 */
export function moveButton(content, onclick, attributes) {
  return button(content, (event) => (event.detail === 0 || !isRepeat()) && onclick(event), attributes);
}

/**
 * An on-off switch.
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 */
export function toggle(label, checked, change) {
  const input = html("input", { type: "checkbox", role: "switch", checked, "data-key": label });
  input.addEventListener("change", () => change(input.checked));
  return html("label", { class: "switch" }, input, label);
}

/**
 * A row of buttons of which one is chosen.
 * @param {string} legend
 * @param {[value: string, label: string][]} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} change
 */
export function segments(legend, choices, chosen, change) {
  const radios = choices.map(([value, label]) => {
    const attributes = {
      type: "radio",
      name: legend,
      checked: value === chosen,
      onchange: () => change(value),
    };
    return html("label", {}, html("input", attributes), html("span", {}, label));
  });
  return html("fieldset", {}, html("legend", {}, legend), html("div", { class: "segments" }, radios));
}

/**
 * A drop-down list.
 * @param {[value: string, label: string][]} choices
 * @param {string} chosen
 * @param {import("./dom.js").Attributes} attributes
 */
export function dropDown(choices, chosen, attributes) {
  const options = choices.map(([value, label]) =>
    html("option", { value, selected: value === chosen }, label),
  );
  return html("select", attributes, options);
}

/**
 * Text in which backticks mark code.
 * @param {string} text
 */
export function marked(text) {
  return text.split("`").map((part, place) => (place % 2 ? html("code", {}, part) : part));
}

/**
 * @param {string} message
 * @param {() => unknown} [retry]
 */
export function problem(message, retry) {
  const again = retry && button(say("retry"), () => retry());
  // A fault in a rules file shows its line, with marks under the word.
  const words = html("span", { class: message.includes("\n") && "listing" }, message);
  return message && html("p", { class: "problem", role: "alert" }, words, again);
}

/**
 * Warnings that stay until they are closed.
 * @param {string[]} messages
 * @param {() => unknown} [dismiss]
 */
export function notice(messages, dismiss) {
  const close = button(icon("close"), () => (dismiss ? dismiss() : box.remove()), {
    class: "quiet",
    title: say("dismiss"),
  });
  const lines = messages.map((message) => html("p", {}, message));
  /** @type {HTMLElement} */
  const box = html("div", { class: "problem notice", role: "alert" }, html("div", {}, lines), close);
  return messages.length > 0 && box;
}

/** @param {string} message */
export function waiting(message) {
  return html("p", { class: "waiting" }, message);
}
