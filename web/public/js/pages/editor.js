/** The rules editor: a text, what is wrong with it, and its game beside it. */

/** @import { Definition, Problem } from "../types.js" */

import { Address, link, splitName } from "../address.js";
import { api, reason } from "../api.js";
import { fill, html } from "../dom.js";
import { RulesText } from "../editor/text.js";
import { trial } from "../editor/trial.js";
import { local, say } from "../language.js";
import { pack, refuseIfLong, unpack, useRules } from "../own-rules.js";
import { optionField } from "../panels/options.js";
import { copier } from "../panels/share.js";
import { loadScene } from "../session.js";
import { button, dropDown, problem, waiting } from "../widgets.js";

const TYPING_MILLISECONDS = 200;
/** Checking is usually over before a message about it could be read. */
const SLOW_MILLISECONDS = 600;

/** @type {(name: string, text: string) => void} */
function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

class Editor {
  options = html("form", {
    class: "options",
    "aria-label": say("options"),
    onsubmit: (/** @type {Event} */ event) => event.preventDefault(),
  });
  verdict = html("div", { id: "rules-verdict", class: "rules-verdict" });
  board = html("section", { class: "table trial" });
  /** The last rules that could be played, as a game of its own. */
  play = html("a", { class: "button primary" }, say("openAsGame"));
  /** @type {ReturnType<typeof trial> | null} */
  #trial = null;
  /** The options that the form has, as JSON. */
  #offered = "";
  #checking = new AbortController();
  #typing = 0;
  #here = location.hash;
  #chosen;
  #signal;

  /**
   * @param {string} name
   * @param {string} text
   * @param {Map<string, string>} chosen The options that differ from their defaults.
   * @param {AbortSignal} signal
   */
  constructor(name, text, chosen, signal) {
    this.name = name;
    this.text = new RulesText(text, () => this.#checkSoon());
    this.#chosen = chosen;
    this.#signal = signal;
    this.check();
  }

  get #game() {
    const options = [...this.#chosen].map(([name, value]) => `${name}=${value}`);
    return this.name + (options.length ? `:${options.join(",")}` : "");
  }

  /** Puts the text in the page's address, and gives it as it stands there. */
  async #record() {
    const [text, game] = [this.text.value, this.#game];
    const packed = await pack(text);
    // The address changes a moment before the page does, and must not be changed back.
    if (packed && location.hash === this.#here && text === this.text.value && !this.#signal.aborted) {
      history.replaceState(null, "", link({ edit: game, rules: packed }));
      this.#here = location.hash;
    }
    return { name: this.name, text, packed };
  }

  #checkSoon() {
    this.#checking.abort();
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.check(), TYPING_MILLISECONDS);
  }

  async check() {
    this.#checking.abort();
    const checking = (this.#checking = new AbortController());
    const signal = AbortSignal.any([this.#signal, checking.signal]);
    const cancel = () => {
      checking.abort();
      this.#refuse(problem(say("checkCancelled"), () => this.check()));
    };
    const showWait = () =>
      signal.aborted || fill(this.verdict, waiting(say("checking")), button(say("cancel"), cancel));
    const slow = setTimeout(showWait, SLOW_MILLISECONDS);
    try {
      const rules = await this.#record();
      refuseIfLong(rules.text);
      const { definition, problem: fault } = await api.check(this.#game, rules.text, signal);
      if (definition && this.#offer(definition)) return void this.check();
      if (fault) return this.#showFault(fault);
      await this.#show(rules, signal);
    } catch (error) {
      if (!signal.aborted) this.#refuse(problem(reason(error), () => this.check()));
    } finally {
      clearTimeout(slow);
    }
  }

  /**
   * Shows the options of the rules, and says whether a chosen one had to go.
   * @param {Definition} definition
   */
  #offer({ options }) {
    const stale = [...this.#chosen.keys()].filter((name) => !options.some((option) => option.name === name));
    stale.forEach((name) => this.#chosen.delete(name));
    if (JSON.stringify(options) !== this.#offered) {
      this.#offered = JSON.stringify(options);
      fill(
        this.options,
        options.map((option) => optionField(option, this.#chosen.get(option.name) ?? option.default)),
      );
      this.options.oninput = () => {
        const typed = new FormData(this.options);
        const values = options.map(({ name, default: usual }) => [
          name,
          String(typed.get(name)).trim(),
          usual,
        ]);
        this.#chosen = new Map(
          values.flatMap(([name, value, usual]) => (value && value !== usual ? [[name, value]] : [])),
        );
        this.#checkSoon();
      };
    }
    return stale.length > 0;
  }

  /** @param {Problem} fault */
  #showFault(fault) {
    this.text.mark(fault);
    const goTo = fault.line !== null && button(say("goToLine", fault.line), () => this.text.goTo(fault));
    const message = problem(local(fault.message));
    if (message && goTo) message.append(goTo);
    this.#refuse(message);
  }

  /** @param {import("../dom.js").Child} message The last board stays, dimmed, so that the page does not jump. */
  #refuse(message) {
    fill(this.verdict, message);
    this.#trial?.close();
    this.board.inert = this.play.inert = true;
  }

  /** @type {(rules: import("../own-rules.js").OwnRules, signal: AbortSignal) => Promise<void>} */
  async #show(rules, signal) {
    const { opponent = "human", analysis = false } = this.#trial?.session.sitting ?? {};
    this.#trial?.close();
    useRules(rules);
    const start = new Address({ hash: link({ game: this.#game }), search: "" }).readSitting();
    const scene = await loadScene({ ...start, opponent, analysis }, signal);
    this.#trial = trial(scene, this.#signal);
    fill(this.board, this.#trial.parts);
    fill(this.verdict, html("p", { class: "note sound" }, say("rulesSound", scene.view.moves.length)));
    this.play.href = link({ about: scene.sitting.game });
    this.board.inert = this.play.inert = false;
  }
}

/**
 * @param {Address} address It holds the text, or names the game to start from.
 * @param {AbortSignal} signal
 */
export async function editorPage(address, signal) {
  const { games } = await api.library(signal);
  const { name, options } = splitName(address.game || "starter");
  const origin = games.find((game) => splitName(game.name).name === name);
  const text = address.rules === undefined ? origin?.text : await unpack(address.rules);
  if (text === undefined) throw new Error(say("noRulesText", name));
  const editor = new Editor(name.endsWith(".rules") ? name : `${name}.rules`, text, options, signal);
  const choices = games.map(({ name, title }) => /** @type {[string, string]} */ ([name, local(title)]));
  const origins = dropDown([["", say("startFrom")], ...choices], "", { "aria-label": say("startFrom") });
  // The text that is given up stays in the browser's history, one step back.
  origins.addEventListener("change", () => origins.value && (location.hash = link({ edit: origins.value })));
  return html(
    "div",
    { class: "editor" },
    html(
      "div",
      { class: "editor-heading" },
      html("h1", {}, say("editor")),
      origins,
      copier(say("copyLink"), () => location.href),
      button(say("saveFile"), () => saveFile(editor.name, editor.text.value)),
      editor.play,
    ),
    html("section", { class: "card source" }, editor.text.element, editor.verdict, editor.options),
    editor.board,
    html("section", { class: "card editor-help" }, html("h2", {}, say("cribTitle")), crib()),
  );
}

/** @type {[string, Parameters<typeof say>[0]][]} */
const EXAMPLES = [
  ["board grid(4, 4)", "cribBoard"],
  ["start me on row = 1", "cribStart"],
  ["move . -> me", "cribPlace"],
  ["move forward: me . -> . me", "cribStep"],
  ["move orthogonal: me you . -> . . me", "cribHop"],
  ["win line(3, me)", "cribLine"],
  ["lose count(me) < 2", "cribCount"],
];

function crib() {
  const rows = EXAMPLES.flatMap(([line, words]) => [
    html("dt", {}, html("code", {}, line)),
    html("dd", {}, say(words)),
  ]);
  return html("dl", { class: "crib" }, rows);
}
