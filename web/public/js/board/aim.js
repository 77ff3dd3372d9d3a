/** Which place a pointer means. Lengths are in cells. */

/** @import { Picture, Place, Point } from "../types.js" */

import { cheapest, distance, distanceToEdge, extent } from "./geometry.js";

/** How far from an edge, or from a place that stands alone, a pointer may land and still pick it. */
const [EDGE_REACH, REACH] = [0.3, 0.2];
/** Half the width of a coloured edge, which hides those that it crosses. */
const PAINT = 0.06;

/**
 * How far a point is outside any place but an edge.
 * @type {(point: Point, place: Place) => number}
 */
function gapTo(point, place) {
  const [width, height] = extent(place);
  if (place.form === "vertex") return Math.max(0, distance(point, place.at) - width / 2);
  const [x, y] = [Math.abs(point[0] - place.at[0]), Math.abs(point[1] - place.at[1])];
  return Math.max(0, x - width / 2, y - height / 2);
}

/**
 * The candidate that a point is on. Of overlapping places of one form, the nearest has the point.
 * @type {(places: Place[], candidates: number[], point: Point, reach: number) => number | undefined}
 */
function shapeAt(places, candidates, point, reach) {
  const near = places.filter((place) => place.form !== "edge" && gapTo(point, place) <= reach);
  const isNearest = (/** @type {Place} */ { form, at }) =>
    form === "area" ||
    near.every((other) => other.form !== form || distance(point, other.at) >= distance(point, at));
  return cheapest(candidates, (number) => {
    const [width, height] = extent(places[number]);
    return near.includes(places[number]) && isNearest(places[number]) ? width * height : Infinity;
  });
}

/**
 * The candidates that a pointer may mean. A place that cannot be clicked still takes its own clicks, so
 * that they never pass to a neighbour. Near a crossing of edges the aim is not `sure`.
 * @param {Picture} picture
 * @param {number[]} candidates
 * @param {Point} point
 * @param {number} blur How far the pointer may be from where it was meant to be.
 * @returns {{ places: number[], sure: boolean }}
 */
export function aim({ places }, candidates, point, blur) {
  const only = (/** @type {number | undefined} */ place) => ({
    places: place === undefined ? [] : [place],
    sure: true,
  });
  const hit = shapeAt(places, candidates, point, 0);
  if (hit !== undefined) return only(hit);
  if (places.some((place) => place.form === "vertex" && gapTo(point, place) === 0)) return only(undefined);
  const edges = places
    .map((place, number) => ({
      number,
      gap: place.form === "edge" ? distanceToEdge(point, place) : Infinity,
    }))
    .filter(({ gap }) => gap < Math.max(EDGE_REACH, 3 * blur))
    .sort((a, b) => a.gap - b.gap);
  if (!edges.some(({ number }) => candidates.includes(number))) {
    return only(shapeAt(places, candidates, point, REACH));
  }
  const painted = edges.find(({ number, gap }) => places[number].ink && gap <= PAINT);
  const close = painted ? [painted] : edges.filter(({ gap }) => gap <= edges[0].gap + blur);
  return {
    places: close.map(({ number }) => number).filter((number) => candidates.includes(number)),
    sure: close.length === 1,
  };
}
