/** The values of moves, written on the board where they cover no other. */

/** @import { Clicks, Picture, Place, Point, RatedMove } from "../types.js" */
/** @import { Draft } from "./draft.js" */

import { svg } from "../dom.js";
import { kind, mark } from "../verdict.js";
import { onward } from "./draft.js";
import { UNIT, extent } from "./geometry.js";

/** A badge's height and type size before scaling, in the drawing's units. */
const [ROW, TYPE] = [21, 13];
/** The size of its type on the screen, in pixels. */
const [USUAL_TYPE, LEAST_TYPE] = [13, 9];
const VERTEX = 50;
/** Past this many, even badges that fit hide which edge is whose. */
const MOST_BADGES = 42;

/**
 * @typedef {{ rating: RatedMove, ink: string | null, plays: boolean }} Entry
 * @typedef {{ x: number, y: number, width: number, height: number }} Box By its centre.
 */

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

/** @param {Entry} entry */
function widthOf({ rating, ink }) {
  const letters = [...mark(rating)].map((letter) => (/[A-Z]|\p{Script=Han}/u.test(letter) ? 13 : 9));
  return letters.reduce((sum, width) => sum + width, ink ? 22 : 9);
}

/**
 * What each next place has to show, the best place first: every move that ends on it, and the best of
 * those that need further clicks.
 * @type {(draft: Draft, rated: RatedMove[]) => [number, Entry[]][]}
 */
function entriesByPlace({ routes, clicked }, rated) {
  /** @type {Map<string, Clicks>} Each move's first route. */
  const open = new Map();
  for (const route of routes.toReversed())
    if (route.clicks.length > clicked.length) open.set(route.move, route);
  /** @type {Map<number, Entry[]>} */
  const byPlace = new Map();
  for (const rating of rated) {
    const route = open.get(rating.move);
    if (!route) continue;
    const plays = route.clicks.length === clicked.length + 1;
    for (const place of onward(route, clicked)) {
      const entries = byPlace.get(place) ?? [];
      if (plays || entries.every((other) => other.plays)) entries.push({ rating, ink: route.ink, plays });
      byPlace.set(place, entries);
    }
  }
  return [...byPlace];
}

/**
 * One entry for a place: its best move, with no colour where all are worth the same.
 * @type {(entries: Entry[]) => Entry[]}
 */
function condensed([best, ...others]) {
  const alike = others.length > 0 && others.every(({ rating }) => mark(rating) === mark(best.rating));
  return [alike ? { ...best, ink: null, plays: false } : best];
}

/**
 * How far above a place's centre a badge goes, so that its piece or its name stays in view.
 * @type {(place: Place, height: number) => number}
 */
function riseOver(place, height) {
  const { form, pieces } = place;
  if (form === "edge" || (form === "point" && !pieces.length)) return 0;
  if (form === "vertex") return 14 + height / 2;
  const top = extent(place)[1] * UNIT * (form === "hexagon" ? 0.33 : 0.475);
  // A piece in a hole fills it, so the badge sits on the rim and leaves the label in view.
  return form === "hole" && pieces.some(({ label }) => label) ? top : top - height / 2;
}

/**
 * Gives each place's entries the first of its anchors at which they cover nothing, if there is one.
 * @param {Picture} picture
 * @param {Point[][]} anchors
 * @param {[number, Entry[]][]} listed
 * @param {number} scale
 */
function arrange({ places }, anchors, listed, scale) {
  const vertices = places
    .filter(({ form }) => form === "vertex")
    .map(({ at }) => ({ x: at[0] * UNIT, y: at[1] * UNIT, width: VERTEX, height: VERTEX }));
  /** @type {Box[]} */
  const taken = [];
  return listed.map(([number, entries]) => {
    const place = places[number];
    const [width, height] = [Math.max(...entries.map(widthOf)) * scale, entries.length * ROW * scale];
    const rise = riseOver(place, height);
    const obstacles = place.form === "edge" ? [...taken, ...vertices] : taken;
    const box = anchors[number]
      .map(([x, y]) => ({ x: x * UNIT, y: y * UNIT - rise, width, height }))
      .find((box) => !obstacles.some((other) => overlap(box, other)));
    if (box) taken.push(box);
    return { number, entries, box, scale };
  });
}

/**
 * The values of the moves that go on from the clicks made so far. In a crowd they shrink, then each
 * place shows only its best, and then the worst places show none.
 * @param {Picture} picture
 * @param {Point[][]} anchors
 * @param {Draft} draft
 * @param {RatedMove[]} rated Best first.
 * @param {number} pixels To one of the drawing's units.
 */
export function badges(picture, anchors, draft, rated, pixels) {
  const full = entriesByPlace(draft, rated);
  const short = full.map(
    ([place, entries]) => /** @type {[number, Entry[]]} */ ([place, condensed(entries)]),
  );
  const sizes = [Math.min(USUAL_TYPE, Math.max(11, 17 * pixels)), 11, LEAST_TYPE];
  const isThick = full.flatMap(([, entries]) => entries).length > MOST_BADGES;
  const layouts = (isThick ? [short] : [full, short]).flatMap((listed) =>
    sizes.map((size) => arrange(picture, anchors, listed, size / TYPE / pixels)),
  );
  const chosen = layouts.find((layout) => layout.every(({ box }) => box)) ?? layouts[layouts.length - 1];
  const marks = chosen.flatMap(({ number, entries, box, scale }) => {
    const rows = entries.toSorted((a, b) => (b.ink ?? "").localeCompare(a.ink ?? ""));
    return rows.map((entry, row) => {
      if (!box) return null;
      const y = box.y + (row - (rows.length - 1) / 2) * ROW * scale;
      return badge(entry, { transform: `translate(${box.x} ${y}) scale(${scale})`, "data-at": number });
    });
  });
  return { marks, crowded: chosen.some(({ box }) => !box) };
}

/**
 * @param {Entry} entry
 * @param {import("../dom.js").Attributes} attributes
 */
function badge(entry, attributes) {
  const { rating, ink, plays } = entry;
  const width = widthOf(entry);
  return svg(
    "g",
    { class: `badge ${kind(rating)}`, "aria-hidden": true, "data-move": plays && rating.move, ...attributes },
    svg("rect", { x: -width / 2, y: -10, width, height: 20, rx: 10 }),
    ink && svg("circle", { class: `dot ${ink}`, cx: 10 - width / 2, r: 6 }),
    ink &&
      ink !== "red" &&
      svg("circle", { class: "eye", cx: 10 - width / 2, r: ink === "blue" ? 2.6 : 1.2 }),
    svg("text", { x: ink ? 6.5 : 0, y: 4.7 }, mark(rating)),
  );
}
