/** The header, and the choice of page by the URL. */

import { Address, folded, splitName } from "./address.js";
import { api, reason } from "./api.js";
import { fill, html } from "./dom.js";
import { watchEdits } from "./edits.js";
import { language, local, say } from "./language.js";
import { homePage } from "./pages/home.js";
import { playPage } from "./pages/play.js";
import { setupPage } from "./pages/setup.js";
import { recall, remember } from "./preferences.js";
import { button, icon, notice, problem } from "./widgets.js";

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
    button(say("otherLanguage"), switchLanguage, { class: "quiet", lang: other, "data-key": "language" }),
    button(icon(dark ? "sun" : "moon"), switchTheme, { class: "quiet", title: label, "data-key": "theme" }),
  );
}

/**
 * @param {Address} address
 * @param {AbortSignal} signal Aborted when the visitor leaves the page.
 */
async function buildPage(address, signal) {
  const { games } = await api.games(signal);
  const { game } = address;
  const name = splitName(game ?? "").name;
  const definition = games.find((known) => folded(known.name) === name);
  document.title = definition ? `${local(definition.title)} · Retrograde` : "Retrograde";
  if (game !== undefined && !definition) throw new Error(say("unknownGame", name));
  address.noteUnknownFields(definition);
  watchEdits(definition ? [definition] : games, showPage, signal);
  if (!game || !definition) return homePage(games, signal);
  if (definition.file?.problem) throw new Error(definition.file.problem);
  return (address.plays ? playPage : setupPage)(definition, address, signal);
}

async function showPage() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  showHeader();
  api.forget();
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
showPage();
