/** A game's own page: how to play it, its options, and the choice of opponent. */

/** @import { Definition, View } from "../types.js" */

import { OPPONENTS, link, newSeed, opponentNamed, splitName } from "../address.js";
import { api, reason } from "../api.js";
import { drawing, fill, html } from "../dom.js";
import { local, say } from "../language.js";
import { optionField } from "../panels/options.js";
import { departures, editLink, rules } from "../panels/rules.js";
import { outcome } from "../panels/status.js";
import { recall, remember } from "../preferences.js";
import { button, problem, segments } from "../widgets.js";

const TYPING_MILLISECONDS = 250;

/** The three pictures keep their room while they load, so that no button moves from under a finger. */
const blankFrame = () => html("figure", {}, html("div", { class: "cover" }), html("figcaption"));

/** @param {View} view */
function frame(view) {
  const plies = view.played.length;
  const caption = view.finished ? outcome(view) : plies ? say("frameMiddle", plies) : say("frameStart");
  return html("figure", {}, html("div", { class: "cover" }, drawing(view)), html("figcaption", {}, caption));
}

/** The choice of opponent and of who goes first, both kept for next time. */
function seating() {
  const opponent = () => opponentNamed(recall("opponent")) ?? "lookahead";
  const order = () => recall("order") ?? "1";
  const help = html("p", { class: "note" });
  const orders = segments(
    say("youGo"),
    [
      ["1", say("goFirst")],
      ["2", say("goSecond")],
      ["random", say("goRandom")],
    ],
    order(),
    (value) => remember("order", value),
  );
  const choose = (/** @type {string} */ value) => {
    remember("opponent", value);
    help.textContent = say(`${opponent()}Help`);
    orders.disabled = value === "human";
  };
  choose(opponent());
  const opponents = segments(
    say("opponent"),
    OPPONENTS.map((name) => [name, say(name)]),
    opponent(),
    choose,
  );
  const fields = () => ({
    opponent: opponent(),
    side: order() === "random" ? 1 + Math.round(Math.random()) : order(),
    seed: newSeed(),
  });
  return { controls: [opponents, help, orders], fields };
}

/**
 * @param {Definition} definition
 * @param {import("../address.js").Address} address With the options to begin with.
 * @param {AbortSignal} signal
 */
export async function setupPage(definition, address, signal) {
  const written = address.game ?? "";
  // The form cannot hold every mistake, such as an option that the game lacks.
  const { game } = await api.position({ game: written, moves: "" }, signal).catch((error) => {
    address.complaints.push(reason(error));
    return { game: written };
  });
  const given = splitName(game).options;
  const frames = html("div", { class: "frames" }, blankFrame(), blankFrame(), blankFrame());
  const variant = html("div");
  const editing = html("div", {}, editLink(definition, game));
  const trouble = html("div", { class: "trouble" });
  const seats = seating();
  const fields = definition.options.map((option) =>
    optionField(option, given.get(option.name) ?? option.default),
  );
  const form = html("form", { class: "card setup-form", novalidate: true });

  /** The game with the options that differ from their defaults, since some exclude others. */
  function chosen() {
    const values = new FormData(form);
    const changed = definition.options.flatMap(({ name, default: usual }) => {
      const value = String(values.get(name)).trim();
      return value && value !== usual ? `${name}=${value}` : [];
    });
    return definition.name + (changed.length ? `:${changed.join(",")}` : "");
  }

  let here = location.hash;
  let typing = 0;
  let illustrating = new AbortController();

  function stopIllustrating() {
    clearTimeout(typing);
    illustrating.abort();
    illustrating = new AbortController();
  }

  async function illustrate() {
    const game = chosen();
    const current = AbortSignal.any([signal, illustrating.signal]);
    try {
      const example = await api.example(game, current);
      fill(variant, departures(definition, game));
      fill(editing, editLink(definition, game));
      fill(frames, example.frames.map(frame));
      fill(
        trouble,
        example.frames[0].warnings.map((warning) => problem(local(warning))),
      );
      // The address changes a moment before the page does, and must not be changed back.
      if (location.hash === here) history.replaceState(null, "", link({ about: game }));
      here = location.hash;
    } catch (error) {
      if (!current.aborted) fill(trouble, problem(reason(error)));
    }
  }

  /** @param {Parameters<typeof link>[0]} manner */
  async function begin(manner) {
    stopIllustrating();
    form.ariaBusy = "true";
    try {
      const { game } = await api.position({ game: chosen(), moves: "" }, signal);
      history.replaceState(null, "", link({ about: game }));
      location.hash = link({ game, ...manner });
    } catch (error) {
      form.ariaBusy = "false";
      fill(trouble, problem(reason(error)));
    }
  }

  const options = html("div", { class: "options" }, fields);
  options.addEventListener("input", () => {
    stopIllustrating();
    typing = setTimeout(illustrate, TYPING_MILLISECONDS);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    begin(seats.fields());
  });
  fill(
    form,
    html("h2", {}, say("newGame")),
    seats.controls,
    html(
      "div",
      { class: "starts" },
      html("button", { class: "primary" }, say("play")),
      button(say("explore"), () => begin({ analysis: "on" })),
    ),
    html("h3", {}, say("options")),
    options,
    trouble,
  );
  illustrate();
  return html(
    "div",
    { class: "setup" },
    html(
      "div",
      { class: "setup-heading" },
      html("a", { class: "crumb", href: "#" }, say("allGames")),
      html("h1", {}, local(definition.title)),
      html("p", { class: "lead" }, local(definition.summary)),
      frames,
    ),
    form,
    html("section", { class: "prose" }, variant, rules(definition), editing),
  );
}
