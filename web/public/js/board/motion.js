/** Slides pieces from where they were to where they are, by comparing two pictures. */

/** @import { Picture, Piece, Place, Point } from "../types.js" */

import { UNIT, cheapest, distance, twin } from "./geometry.js";

const TIMING = { duration: 220, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" };

/** @type {(piece: Piece) => string} */
const look = ({ shape, ink, size, label }) => `${shape} ${ink} ${size} ${label?.en}`;

/** @type {(place: Place | undefined, piece: Piece) => number} */
function countLike(place, piece) {
  return (place?.pieces ?? []).reduce(
    (sum, other) => sum + (look(other) === look(piece) ? other.count : 0),
    0,
  );
}

/**
 * The top piece of a place in the drawing, raised over all other places' pieces.
 * @param {Element} drawing
 * @param {number} place
 */
export function liftTop(drawing, place) {
  const stack = drawing.querySelector(`.stack[data-place="${place}"]`);
  if (!stack) return null;
  drawing.querySelector(".overlay")?.before(stack);
  return /** @type {SVGElement} */ ([...stack.querySelectorAll(":scope > .piece")].at(-1));
}

/**
 * Shows a lifted piece at a point.
 * @type {(piece: SVGElement, home: Point, point: Point) => void}
 */
export function carry(piece, home, point) {
  piece.style.translate = `${(point[0] - home[0]) * UNIT}px ${(point[1] - home[1]) * UNIT}px`;
}

/**
 * @param {Element} drawing Of the picture `after`.
 * @param {Picture} before
 * @param {Picture} after
 */
export function animate(drawing, before, after) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  after.places.forEach((place, number) => {
    const top = place.pieces.at(-1);
    if (!top || countLike(place, top) <= countLike(twin(before, place), top)) return;
    const vacated = before.places.filter((old) => countLike(old, top) > countLike(twin(after, old), top));
    const source = cheapest(vacated, (old) => distance(old.at, place.at));
    const from = source?.at ?? (place.form === "hole" ? [place.at[0], 0] : null);
    const arrival = from
      ? { translate: [`${(from[0] - place.at[0]) * UNIT}px ${(from[1] - place.at[1]) * UNIT}px`, "0 0"] }
      : { scale: [0.5, 1], opacity: [0, 1] };
    liftTop(drawing, number)?.animate(arrival, TIMING);
  });
}
