/** The front page: a card for each game. */

import { folded, link, splitName } from "../address.js";
import { api } from "../api.js";
import { drawing, fill, html } from "../dom.js";
import { local, say } from "../language.js";
import { settings } from "../panels/rules.js";
import { problem } from "../widgets.js";

/**
 * Whether a position shows the game's goal. Where none does, the middle of a game says more than its end.
 * @param {import("../types.js").View} view
 */
const isTelling = (view) => view.picture?.places.some(({ lit }) => lit);

/** From this many games on, the page offers to narrow them down. */
const MANY_GAMES = 12;

/**
 * @param {import("../types.js").Definition} definition
 * @param {string} name With any options.
 * @param {AbortSignal} signal
 */
function card(definition, name, signal) {
  const { title, summary, file } = definition;
  const cover = html("div", { class: "cover", "aria-hidden": true });
  // Each cover costs the server some games, so only those near the screen are asked for.
  const watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      watcher.disconnect();
      api.example(name, signal).then(
        ({ frames }) => fill(cover, drawing(frames.findLast(isTelling) ?? frames[1])),
        () => fill(cover, name),
      );
    },
    { rootMargin: "300px" },
  );
  watcher.observe(cover);
  const source = file && html("p", {}, html("code", {}, name));
  const variant = name !== definition.name && html("p", { class: "note" }, settings(definition, name));
  const words = html("div", {}, html("h2", {}, local(title)), source, variant, html("p", {}, local(summary)));
  return html("a", { class: "card game-card", href: link({ about: name }) }, cover, words);
}

/** @type {(text: string) => string} So that `dobutsu` finds Dōbutsu. */
const searchable = (text) =>
  folded(text)
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "");

/**
 * @param {import("../types.js").Definition[]} games
 * @param {string[] | undefined} published A published site's variants, which get the cards.
 * @param {AbortSignal} signal
 */
export function homePage(games, published, signal) {
  const shown = (published ?? games.map(({ name }) => name)).flatMap((name) =>
    games
      .filter((game) => folded(game.name) === splitName(name).name)
      .map((definition) => ({ definition, name })),
  );
  const cards = shown.map(({ definition, name }) => card(definition, name, signal));
  const texts = shown.map(({ name, definition: { title, summary } }) =>
    searchable(`${name} ${title.en} ${local(title)} ${local(summary)}`),
  );
  const nothing = html("p", { class: "lead", hidden: true }, say("noGameFound"));
  const search = html("input", {
    type: "search",
    placeholder: say("findGame"),
    "aria-label": say("findGame"),
    hidden: shown.length < MANY_GAMES,
  });
  search.addEventListener("input", () => {
    const words = searchable(search.value).split(/\s+/);
    cards.forEach((card, number) => (card.hidden = !words.every((word) => texts[number].includes(word))));
    nothing.hidden = cards.some(({ hidden }) => !hidden);
  });
  return html(
    "div",
    { class: "home" },
    html("h1", {}, say("tagline")),
    html("div", { class: "welcome" }, html("p", { class: "lead" }, say("introduction")), search),
    games.map(({ file }) => problem(file?.problem ?? "")),
    html("div", { class: "games" }, cards),
    nothing,
  );
}
