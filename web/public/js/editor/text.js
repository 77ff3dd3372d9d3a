/** The editor's text: a plain textarea, over a coloured copy that has the line numbers and the mark of a fault. */

import { fill, html } from "../dom.js";
import { say } from "../language.js";

const TOKENS =
  /(?<comment>#.*)|(?<quoted>"(?:[^"\\]|\\.)*"?)|(?<statement>^[a-z]+\b)|(?<me>\bme\b)|(?<you>\byou\b)|(?<arrow>->)|(?<number>\b\d+\b)/gi;

/** @param {string} line */
function coloured(line) {
  /** @type {(Node | string)[]} */
  const parts = [];
  let end = 0;
  for (const { 0: token, index, groups = {} } of line.matchAll(TOKENS)) {
    const kind = Object.keys(groups).find((name) => groups[name]);
    parts.push(line.slice(end, index), html("span", { class: `token-${kind}` }, token));
    end = index + token.length;
  }
  return [...parts, line.slice(end)];
}

/** @type {(line: string, column: number) => (Node | string)[]} Underlines the word at a column, counted from 1. */
function underlined(line, column) {
  const before = [...line].slice(0, column - 1).join("");
  const [word] = /^(?:[\w-]+|.?)/u.exec(line.slice(before.length)) ?? [""];
  return [...coloured(before), html("mark", {}, word), ...coloured(line.slice(before.length + word.length))];
}

export class RulesText {
  #copy = html("div", { class: "copy", "aria-hidden": true });
  #field = html("textarea", {
    "aria-label": say("rulesText"),
    "aria-describedby": "rules-verdict",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
  });
  element = html("div", { class: "rules-text" }, html("div", {}, this.#copy, this.#field));

  /**
   * @param {string} text
   * @param {() => void} onEdit
   */
  constructor(text, onEdit) {
    this.#field.value = text;
    this.#field.addEventListener("input", () => {
      this.mark(null);
      onEdit();
    });
    // The copy gives the field its height, so only the box around both scrolls.
    this.#field.addEventListener("scroll", () => (this.#field.scrollTop = 0));
    this.mark(null);
  }

  get value() {
    return this.#field.value;
  }

  /** @param {import("../types.js").Problem | null} fault */
  mark(fault) {
    const row = (/** @type {string} */ line, /** @type {number} */ place) =>
      place + 1 === fault?.line
        ? html("div", { class: "faulty" }, underlined(line, fault.column ?? 1))
        : html("div", {}, coloured(line));
    const rows = document.createDocumentFragment();
    this.value.split("\n").forEach((line, place) => rows.append(row(line, place)));
    fill(this.#copy, rows);
    this.#field.ariaInvalid = String(!!fault);
  }

  /** @param {import("../types.js").Problem} fault */
  goTo({ line, column }) {
    const lines = this.value.split("\n").slice(0, line ?? 1);
    const before = [...(lines.pop() ?? "")].slice(0, (column ?? 1) - 1).join("");
    const place = [...lines, before].join("\n").length;
    this.#field.focus({ preventScroll: true });
    this.#field.setSelectionRange(place, place);
    this.#copy.querySelector(".faulty")?.scrollIntoView({ block: "center" });
  }
}
