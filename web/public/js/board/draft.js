/** The move in hand: the places clicked so far, and where they can lead. */

/** @import { Clicks } from "../types.js" */

export class Draft {
  /** @type {number[]} */
  clicked = [];
  /** @type {Clicks[]} Every way to make a legal move. */
  all = [];

  /** The ways to finish the move in hand. */
  get routes() {
    return this.all.filter(({ clicks }) => this.clicked.every((place, step) => clicks[step] === place));
  }

  /** The places that go on with the move in hand. */
  get next() {
    return [...new Set(this.routes.flatMap(({ clicks }) => clicks[this.clicked.length] ?? []))];
  }

  /** The places that go on with the move in hand, take it back, or begin another. */
  get clickable() {
    const starts = this.all.flatMap(({ clicks }) => clicks[0] ?? []);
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
    return this.all.every(({ clicks }) => clicks[0] !== place || clicks.length > 1);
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
