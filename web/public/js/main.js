/** The header, and the choice of page by the URL. */

import { Address, folded, link, splitName } from "./address.js";
import { api, reason } from "./api.js";
import { fill, html } from "./dom.js";
import { watchEdits } from "./edits.js";
import { language, local, say } from "./language.js";
import { refuseIfLong, unpack, useRules } from "./own-rules.js";
import { editorPage } from "./pages/editor.js";
import { homePage } from "./pages/home.js";
import { playPage } from "./pages/play.js";
import { setupPage } from "./pages/setup.js";
import { recall, remember } from "./preferences.js";
import { button, icon, notice, problem, waiting } from "./widgets.js";

const [header, main] = document.querySelectorAll("body > header, body > main");
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let visit = new AbortController();

function showHeader() {
  const theme = recall("theme") ?? (prefersDark.matches ? "dark" : "light");
  const dark = theme === "dark";
  document.documentElement.dataset.theme = theme;
  document.documentElement.lang = language();
  const other = language() === "en" ? "ja" : "en";
  const switchLanguage = () => {
    remember("language", other);
    showPage();
  };
  const switchTheme = () => {
    remember("theme", dark ? "light" : "dark");
    showHeader();
  };
  const label = say(dark ? "toLight" : "toDark");
  fill(
    header,
    html("a", { class: "brand", href: "#" }, html("img", { src: "icon.svg", alt: "" }), "Retrograde"),
    html("a", { class: "button", href: "#edit" }, say("makeGame")),
    button(say("otherLanguage"), switchLanguage, { class: "quiet", lang: other, "data-key": "language" }),
    button(icon(dark ? "sun" : "moon"), switchTheme, { class: "quiet", title: label, "data-key": "theme" }),
  );
}

/**
 * The game whose rules a link holds.
 * @type {(name: string, packed: string, address: Address, signal: AbortSignal) => Promise<import("./types.js").Definition>}
 */
async function linkedGame(name, packed, address, signal) {
  const text = await unpack(packed);
  refuseIfLong(text);
  // Rules from a stranger may take a while.
  const leave = html("a", { href: "#" }, say("cancel"));
  const slow = setTimeout(
    () =>
      signal.aborted || fill(main, html("section", { class: "card lost" }, waiting(say("checking")), leave)),
    600,
  );
  const { definition, problem } = await api
    .check(address.game ?? "", text, signal)
    .finally(() => clearTimeout(slow));
  useRules({ name, text, packed });
  if (!definition) throw new Error(problem ? local(problem.message) : "");
  return definition;
}

/**
 * @param {Address} address
 * @param {AbortSignal} signal Aborted when the visitor leaves the page.
 * @returns {Promise<HTMLElement>}
 */
async function buildPage(address, signal) {
  if (address.edits) {
    document.title = `${say("editor")} · Retrograde`;
    address.noteUnknownFields();
    return editorPage(address, signal);
  }
  const { games, published } = await api.games(signal);
  const { game, rules } = address;
  document.body.classList.toggle("one-game", published?.length === 1);
  const name = splitName(game ?? "").name;
  const definition =
    game && rules !== undefined
      ? await linkedGame(name, rules, address, signal)
      : games.find((known) => folded(known.name) === name);
  document.title = definition ? `${local(definition.title)} · Retrograde` : "Retrograde";
  if (game !== undefined && !definition) throw new Error(say("unknownGame", name));
  address.noteUnknownFields(definition);
  // A site of one game opens on that game.
  if (!game && published?.length === 1)
    return buildPage(new Address({ hash: link({ about: published[0] }), search: "" }), signal);
  watchEdits(definition ? [definition] : games, showPage, signal);
  if (!game || !definition) return homePage(games, published, signal);
  if (definition.file?.problem) throw new Error(definition.file.problem);
  return (address.plays ? playPage : setupPage)(definition, address, signal);
}

async function showPage() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  showHeader();
  api.forget();
  useRules(null);
  const address = new Address(location);
  const page = await buildPage(address, signal).catch((error) =>
    html(
      "section",
      { class: "card lost" },
      problem(reason(error), showPage),
      html("a", { href: "#" }, say("allGames")),
    ),
  );
  if (!signal.aborted) fill(main, notice(address.complaints), page);
}

addEventListener("hashchange", () => showPage().then(() => scrollTo(0, 0)));
prefersDark.addEventListener("change", showHeader);
fill(main, html("div", { class: "late" }, waiting(say("loading"))));
showPage();
