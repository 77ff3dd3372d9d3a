/** The field for one of a game's options. */

/** @import { OptionSpec } from "../types.js" */

import { folded } from "../address.js";
import { html } from "../dom.js";
import { local, say } from "../language.js";
import { button, dropDown, marked } from "../widgets.js";

/**
 * A text field between − and +. A browser's number field would hand over `7-` as nothing at all.
 * @type {(input: HTMLInputElement, option: OptionSpec) => HTMLElement}
 */
function stepped(input, { min = 0, max = Infinity, default: usual }) {
  const step = (/** @type {number} */ by) => {
    const typed = Number.parseInt(folded(input.value) || usual);
    input.value = Number.isNaN(typed) ? usual : String(Math.max(min, Math.min(max, typed + by)));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  input.inputMode = "numeric";
  input.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  });
  return html(
    "div",
    { class: "stepped" },
    button("−", () => step(-1), { "aria-label": say("less"), tabindex: -1 }),
    input,
    button("+", () => step(1), { "aria-label": say("more"), tabindex: -1 }),
  );
}

/** @type {(option: OptionSpec, value: string) => HTMLElement} */
function control(option, value) {
  const { name, kind, choices = [], labels = {} } = option;
  const attributes = { name, id: `option-${name}` };
  if (kind === "choice") {
    const chosen = choices.includes(folded(value)) ? folded(value) : option.default;
    return dropDown(
      choices.map((choice) => [choice, labels[choice] ? local(labels[choice]) : choice]),
      chosen,
      attributes,
    );
  }
  const input = html("input", {
    ...attributes,
    value,
    placeholder: option.default,
    autocapitalize: "off",
    spellcheck: "false",
  });
  return kind === "number" ? stepped(input, option) : input;
}

/** @type {(option: OptionSpec, value: string) => HTMLElement} */
export function optionField(option, value) {
  const { name, label, hint, min, max } = option;
  const range = min !== undefined && max !== undefined && html("small", {}, say("range", min, max));
  return html(
    "div",
    { class: "option" },
    html("label", { for: `option-${name}` }, html("strong", {}, local(label)), " ", range),
    control(option, value),
    local(hint) !== local(label) && html("small", {}, marked(local(hint))),
  );
}
