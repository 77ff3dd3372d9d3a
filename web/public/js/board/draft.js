/** The move in hand: the places clicked so far, and where they can lead. */

/** @import { Clicks } from "../types.js" */

/**
 * The places that take a move further, after some of its clicks.
 * @type {(route: Clicks, made: number[]) => number[]}
 */
export function onward({ clicks, unordered = 0 }, made) {
  return made.length < unordered
    ? clicks.slice(0, unordered).filter((place) => !made.includes(place))
    : clicks.slice(made.length, made.length + 1);
}

export class Draft {
  /** @type {number[]} */
  clicked = [];
  /** @type {Clicks[]} Every way to make a legal move. */
  all = [];

  /** The ways to finish the move in hand. */
  get routes() {
    return this.all.filter((route) =>
      this.clicked.every((place, step) => onward(route, this.clicked.slice(0, step)).includes(place)),
    );
  }

  /** Whether the clicks mark out a shape, and so pick up no piece. */
  get isShape() {
    return this.routes.some(({ unordered }) => unordered);
  }

  /** The places that go on with the move in hand. */
  get next() {
    return [...new Set(this.routes.flatMap((route) => onward(route, this.clicked)))];
  }

  /** The places that go on with the move in hand, take it back, or begin another. */
  get clickable() {
    const starts = this.all.flatMap((route) => onward(route, []));
    return [...new Set([...this.next, ...this.clicked, ...starts])];
  }

  /** The moves whose clicks are all made. Longer ones may begin with the same clicks. */
  get complete() {
    return this.routes.filter(({ clicks }) => clicks.length > 0 && clicks.length === this.clicked.length);
  }

  /**
   * Whether a click on a place would begin a move that needs more clicks, and so cannot play one.
   * @param {number} place
   */
  picksUp(place) {
    if (this.clicked.includes(place) || (this.clicked.length && this.next.includes(place))) return false;
    return this.all.every((route) => route.clicks.length > 1 || !onward(route, []).includes(place));
  }

  /**
   * Takes a click, on a place or on none, and gives the move if no other is left.
   * @param {number | undefined} place
   */
  click(place) {
    const strays = place !== undefined && this.clicked.length > 0 && !this.next.includes(place);
    if (place === undefined) this.clicked = [];
    else if (this.next.includes(place)) this.clicked.push(place);
    else if (this.clicked.includes(place)) this.clicked.splice(this.clicked.lastIndexOf(place));
    else this.clicked = [place];
    const [only, ...others] = new Set(this.routes.map(({ move }) => move));
    if (!this.complete.length || others.length) return undefined;
    if (!strays) return only;
    // A click that misses the next step gives the move up, and must not play another.
    this.clicked = [];
    return undefined;
  }
}
