/** What the page draws over a picture: outlines of places, the last move, and arrows. */

/** @import { Clicks, Picture, Place } from "../types.js" */

import { svg } from "../dom.js";
import { UNIT, distance, extent, twin } from "./geometry.js";

/**
 * The shape of a place.
 * @param {Place} place
 * @param {import("../dom.js").Attributes} attributes
 */
export function outline(place, attributes) {
  const { at, from, to } = place;
  if (from && to) {
    const [[x1, y1], [x2, y2]] = [from, to].map((end) => end.map((length) => length * UNIT));
    // It stops short of both ends, where the vertices are.
    const gap = Math.min(0.3, 0.3 / distance(from, to));
    const [x, y] = [(x2 - x1) * gap, (y2 - y1) * gap];
    return svg("line", { x1: x1 + x, y1: y1 + y, x2: x2 - x, y2: y2 - y, ...attributes });
  }
  const [width, height] = extent(place).map((side) => side * UNIT * 0.95);
  if (place.form === "hexagon") {
    const [x, y] = [width / 2, height / 4];
    const d = `M${at[0] * UNIT} ${at[1] * UNIT - 2 * y}l${x} ${y}v${2 * y}l${-x} ${y}l${-x} ${-y}v${-2 * y}z`;
    return svg("path", { d, ...attributes });
  }
  const rx = ["vertex", "point"].includes(place.form) ? width / 2 : place.form === "slot" ? width * 0.23 : 9;
  return svg("rect", {
    x: at[0] * UNIT - width / 2,
    y: at[1] * UNIT - height / 2,
    width,
    height,
    rx,
    ...attributes,
  });
}

/** @type {(from: Place, to: Place) => SVGElement} */
function arrow(from, to) {
  const [[x1, y1], [x2, y2]] = [from, to].map(({ at }) => at.map((length) => length * UNIT));
  const tip = Math.hypot(x2 - x1, y2 - y1);
  const d = `M14 -5H${tip - 30}V-15L${tip - 6} 0L${tip - 30} 15V5H14Z`;
  const transform = `translate(${x1} ${y1}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`;
  return svg("path", { class: "arrow", d, transform });
}

/**
 * Whether a move's first two clicks take a piece from one place to the other.
 * @type {(picture: Picture, clicks: number[]) => boolean}
 */
export function carries({ places }, [from, to]) {
  return to !== undefined && from !== to && places[from].pieces.length > 0;
}

/**
 * A move, shown as an arrow for the piece that it carries and an outline for each other click.
 * @param {Picture} picture
 * @param {Clicks} route
 */
export function suggestion(picture, { clicks, unordered, ink }) {
  const places = clicks.map((place) => picture.places[place]);
  const carried = !unordered && carries(picture, clicks);
  return [
    ...places.slice(carried ? 2 : 0).map((place) => outline(place, { class: `suggested ${ink ?? ""}` })),
    carried && arrow(places[0], places[1]),
  ];
}

/**
 * Dots on the empty cells where a move begins if that is not all of them, as in Othello.
 * @type {(picture: Picture, routes: Clicks[]) => SVGElement[]}
 */
export function openings({ places }, routes) {
  const playable = new Set(
    routes.flatMap(({ clicks, unordered }) => (unordered ? [] : (places[clicks[0]] ?? []))),
  );
  const empty = places.filter(
    ({ form, pieces }) => ["cell", "hexagon", "point"].includes(form) && !pieces.length,
  );
  if (empty.every((place) => playable.has(place))) return [];
  return empty
    .filter((place) => playable.has(place))
    .map(({ at }) => svg("circle", { class: "opening", cx: at[0] * UNIT, cy: at[1] * UNIT, r: 11 }));
}

/**
 * Marks the move that led from one picture to the next: the places clicked for it. Where those are only
 * areas, such as a column, or there are none, it marks what changed.
 * @param {Picture} before
 * @param {Picture} after
 * @param {string} played
 */
export function trail(before, after, played) {
  const clicks = before.moves.find(({ move }) => move === played)?.clicks ?? [];
  const clicked = clicks.map((place) => before.places[place]).filter(({ form }) => form !== "area");
  const holding = (/** @type {Place | undefined} */ place) => JSON.stringify([place?.pieces, place?.ink]);
  const changed = () => after.places.filter((place) => holding(place) !== holding(twin(before, place)));
  return (clicked.length ? clicked : changed()).map((place) => {
    const left = place.form === "slot" || (place.form !== "edge" && !twin(after, place)?.pieces.length);
    return outline(place, { class: left ? "trail left" : "trail" });
  });
}
