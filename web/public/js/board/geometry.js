/** Where a picture's places are. Lengths are in cells. */

/** @import { Picture, Place, Point } from "../types.js" */

/** The drawing's units to a cell. */
export const UNIT = 100;
/** Where along an edge its mark may go, the best first. */
const STOPS = [0.5, 0.44, 0.56, 0.38, 0.62, 0.32, 0.68, 0.26, 0.74, 0.2, 0.8, 0.14, 0.86];

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(edge: Place, share: number) => Point} */
function along({ at, from = at, to = at }, share) {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/** @type {(point: Point, edge: Place) => number} */
export function distanceToEdge(point, edge) {
  const { at, from = at, to = at } = edge;
  const reach = (point[0] - from[0]) * (to[0] - from[0]) + (point[1] - from[1]) * (to[1] - from[1]);
  return distance(point, along(edge, Math.max(0, Math.min(1, reach / (distance(from, to) ** 2 || 1)))));
}

/**
 * The width and height of any place but an edge.
 * @type {(place: Place) => Point}
 */
export function extent({ form, size, side = form === "vertex" ? 0.62 : 1 }) {
  return size ?? [side, form === "hexagon" ? 2 / Math.sqrt(3) : side];
}

/**
 * The place that an arrow key leads to.
 * @param {Point[]} anchors
 * @param {number[]} candidates
 * @param {number} from
 * @param {Point} direction
 */
export function neighbour(anchors, candidates, from, [right, down]) {
  return cheapest(candidates, (number) => {
    const [x, y] = [anchors[number][0] - anchors[from][0], anchors[number][1] - anchors[from][1]];
    const ahead = x * right + y * down;
    return ahead > 0.01 ? ahead + 2 * Math.abs(x * down - y * right) : Infinity;
  });
}

/**
 * The first item of least finite cost, if there is one.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number} cost
 */
export function cheapest(items, cost) {
  const costs = items.map(cost);
  const least = Math.min(...costs);
  return least < Infinity ? items[costs.indexOf(least)] : undefined;
}

/**
 * For each place, the points that its marks may go on, the best first. Edges cross, often at their
 * middles, so each prefers the points that are clearest of the others.
 * @param {Picture} picture
 * @returns {Point[][]}
 */
export function findAnchors({ places }) {
  const edges = places.filter(({ form }) => form === "edge");
  return places.map((place) => {
    if (place.form !== "edge") return [place.at];
    const stops = STOPS.map((share) => {
      const point = along(place, share);
      const gaps = edges.map((edge) => (edge === place ? 1 : distanceToEdge(point, edge)));
      return { point, room: Math.round(20 * Math.min(0.4, ...gaps)) };
    });
    return stops.sort((a, b) => b.room - a.room).map(({ point }) => point);
  });
}

/**
 * The same place in another picture of the game, which may number them otherwise.
 * @type {(picture: Picture, place: Place) => Place | undefined}
 */
export function twin({ places }, { at, form, name }) {
  return places.find((other) => other.form === form && other.name === name && distance(other.at, at) === 0);
}
