/** How to play a game, in its own words. */

import { link, splitName } from "../address.js";
import { html } from "../dom.js";
import { local, say } from "../language.js";
import { marked } from "../widgets.js";

/** @param {import("../types.js").Words} words */
const paragraph = (words) => html("p", {}, marked(local(words)));

/** @param {import("../types.js").Definition} definition */
export function rules({ rules, notation }) {
  return [
    ...(rules.length ? [html("h2", {}, say("howToPlay")), ...rules.map(paragraph)] : []),
    ...(notation.en ? [html("h3", {}, say("notation")), paragraph(notation)] : []),
  ];
}

/**
 * The options that a game's name gives, each in words: `Vertices: 7`.
 * @param {import("../types.js").Definition} definition
 * @param {string} game
 */
function givenOptions({ options }, game) {
  const given = splitName(game).options;
  return options.flatMap(({ name, label, labels, hint }) => {
    const value = given.get(name);
    if (value === undefined) return [];
    const repeats = local(hint) === local(label);
    return {
      words: say("setting", local(label), labels?.[value] ? local(labels[value]) : value),
      hint: repeats ? "" : local(hint),
    };
  });
}

/** @type {(definition: import("../types.js").Definition, game: string) => string} */
export function settings(definition, game) {
  return givenOptions(definition, game)
    .map(({ words }) => words)
    .join(" · ");
}

/**
 * The options in which a game differs from the one that its rules describe.
 * @param {import("../types.js").Definition} definition
 * @param {string} game
 */
export function departures(definition, game) {
  const items = givenOptions(definition, game).map(({ words, hint }) =>
    html("p", {}, words, " ", html("small", {}, marked(hint))),
  );
  return items.length > 0 && html("div", { class: "departures" }, html("strong", {}, say("variant")), items);
}

/** @type {(definition: import("../types.js").Definition, game: string) => import("../dom.js").Child} */
export function editLink({ editable }, game) {
  return editable && html("p", {}, html("a", { href: link({ edit: game }) }, say("editRules")));
}
