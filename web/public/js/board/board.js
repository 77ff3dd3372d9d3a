/** The board: shows any game's picture, and turns clicks on its places, or keys, into moves. */

/** @import { Clicks, Picture, Point, RatedMove, View } from "../types.js" */

import { drawing, fill, html, svg } from "../dom.js";
import { local, say } from "../language.js";
import { chip } from "../verdict.js";
import { badges } from "./badges.js";
import { Draft } from "./draft.js";
import { UNIT, findAnchors, neighbour } from "./geometry.js";
import { carries, openings, outline, suggestion, trail } from "./marks.js";
import { animate, carry, liftTop } from "./motion.js";
import { followPointer } from "./pointer.js";
import { Question } from "./question.js";

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Picture} */
const NO_PICTURE = { width: 1, height: 1, shared_pieces: true, places: [], moves: [] };

/**
 * @typedef {object} Shown
 * @property {View} view
 * @property {View | null} previous
 * @property {boolean} locked
 * @property {RatedMove[]} rated
 */

export class Board {
  element = html("div", { class: "board", role: "group", "aria-label": say("board") });
  picture = NO_PICTURE;
  draft = new Draft();
  #question = new Question();
  #crowded = html("small", { class: "crowded", hidden: true }, say("crowded"));
  #trail = svg("g");
  #targets = svg("g");
  #suggestion = svg("g");
  #badges = svg("g");
  #overlay = svg("g", { class: "overlay" }, this.#targets, this.#suggestion, this.#badges);
  /** @type {Shown | null} */
  #shown = null;
  /** @type {Point[][]} */
  #anchors = [];
  /** @type {number[]} The edges that a click near their crossing may have meant. */
  #doubted = [];
  /** @type {Point | undefined} Where the last click fell. */
  #spot;
  /** @type {SVGElement | null} The piece of a move that is half made. */
  #carried = null;
  /** A piece that was dragged or carried into place must not slide there again. */
  #landed = false;
  #byKeyboard = false;
  #cursor = 0;
  #play;
  #refuse;

  /**
   * @param {(move: string) => unknown} play
   * @param {() => unknown} refuse Called for a click while the board is locked.
   */
  constructor(play, refuse) {
    this.#play = play;
    this.#refuse = refuse;
    this.element.addEventListener("pointerdown", () => (this.#byKeyboard = false));
    this.element.addEventListener("keydown", (event) => this.#keyDown(event));
    this.element.addEventListener("focusout", (event) => this.#focusOut(event));
    followPointer(this);
    new ResizeObserver(() => this.#annotate()).observe(this.element);
  }

  /** From the drawing to the screen. */
  get matrix() {
    return this.#overlay.getScreenCTM() ?? new DOMMatrix();
  }

  /** @param {Shown} shown */
  show(shown) {
    const { view, previous, locked } = shown;
    const old = this.#shown;
    this.#shown = shown;
    if (view.position !== old?.view.position || view.finished !== old.view.finished) this.#draw(view);
    if (locked) this.draft.clicked = [];
    this.draft.all = locked || view.finished ? [] : this.picture.moves;
    const last = view.played.at(-1)?.move;
    fill(this.#trail, last && previous?.picture && trail(previous.picture, this.picture, last));
    this.#mark();
  }

  /** @param {View} view */
  #draw(view) {
    const before = this.picture;
    this.picture = view.picture ?? NO_PICTURE;
    this.#anchors = findAnchors(this.picture);
    this.draft.clicked = [];
    this.#doubted = [];
    const image = drawing(view);
    if (view.picture) {
      const inked = ".edge:not(.bare)";
      const isEdgeGame = this.picture.places.some(({ ink }) => ink);
      image.insertBefore(this.#trail, image.querySelector(isEdgeGame ? inked : ".stack"));
      image.append(this.#overlay);
    }
    fill(this.element, image, this.#crowded, this.#question.element);
    this.element.style.setProperty("--rows", String(this.picture.height));
    if (before !== NO_PICTURE && !this.#landed) animate(image, before, this.picture);
    this.#landed = false;
  }

  /** @param {string} suggested A move to point out, or nothing. */
  suggest(suggested) {
    const route = this.picture.moves.find(({ move, clicks }) => move === suggested && clicks.length);
    fill(this.#suggestion, route && suggestion(this.picture, route));
  }

  /** @param {number[]} places Those under the pointer. */
  hover(places) {
    this.#targets.querySelectorAll(".hovered").forEach((target) => target.classList.remove("hovered"));
    places.forEach((place) => this.#target(place)?.classList.add("hovered"));
    this.element.classList.toggle("pointing", places.length > 0);
  }

  /**
   * @param {number | undefined} place
   * @param {{ dragged?: boolean, spot?: Point }} [how]
   */
  click(place, { dragged = false, spot } = {}) {
    if (this.#shown?.locked) this.#refuse();
    this.#landed = place !== undefined && (dragged || this.#carried !== null);
    this.#doubted = [];
    this.#spot = spot;
    const move = this.draft.click(place);
    if (move === undefined) this.#mark();
    else this.finish(move);
  }

  /**
   * Asks which of some edges a click meant.
   * @type {(edges: number[], spot: Point) => void}
   */
  doubt(edges, spot) {
    this.draft.clicked = [];
    this.#doubted = edges;
    this.#spot = spot;
    this.#mark();
  }

  /** @param {string} move */
  finish(move) {
    this.draft.clicked = [];
    this.#doubted = [];
    this.#mark();
    this.#play(move);
  }

  #mark() {
    const { clicked, next, clickable, isShape } = this.draft;
    const stops = next.length ? next : clickable;
    const focus = stops.includes(this.#cursor) ? this.#cursor : stops[0];
    const target = (/** @type {number} */ number) => {
      const place = this.picture.places[number];
      const open = clicked.length ? next.includes(number) : this.#doubted.includes(number);
      const top = place.pieces.at(-1);
      const holds = top
        ? `, ${say(/** @type {"red"} */ (top.ink))} ${top.label ? local(top.label) : ""}`
        : "";
      return outline(place, {
        class: `target ${open ? "open" : clicked.includes(number) ? "chosen" : ""}`,
        role: "button",
        tabindex: number === focus ? 0 : -1,
        "aria-label": place.name + holds.trimEnd(),
        "data-place": number,
      });
    };
    fill(this.#targets, clickable.map(target), !clicked.length && openings(this.picture, this.draft.routes));
    this.#carried?.style.removeProperty("translate");
    this.#carried = !isShape && carries(this.picture, clicked) ? liftTop(this.element, clicked[0]) : null;
    const [from, to] = clicked.map((place) => this.picture.places[place].at);
    if (this.#carried) carry(this.#carried, from, to);
    this.#annotate();
    if (!this.#byKeyboard) return;
    (
      this.#target(next.length ? focus : undefined) ?? this.#question.element.querySelector("button")
    )?.focus();
  }

  /** Writes the values and asks the question, both of which depend on the board's size. */
  #annotate() {
    const { marks, crowded } = badges(
      this.picture,
      this.#anchors,
      this.draft,
      this.#shown?.rated ?? [],
      this.matrix.a,
    );
    fill(this.#badges, marks);
    this.#crowded.hidden = !crowded;
    const { clicked, complete, next, isShape } = this.draft;
    const [x, y] = this.#spot ?? this.#anchors[clicked[clicked.length - 1]]?.[0] ?? [0, 0];
    const spot = new DOMPoint(x * UNIT, y * UNIT).matrixTransform(this.matrix);
    const moves = complete.map((route) => this.#answer(route));
    const edges = this.#doubted.map((edge) => ({
      key: this.picture.places[edge].name,
      content: [this.picture.places[edge].name],
      choose: () => this.click(edge, { spot: this.#spot }),
    }));
    const cancel = { key: "cancel", content: [say("putBack")], choose: () => this.click(undefined) };
    // A piece in the hand speaks for itself. Any other half-made move does not.
    const isObvious = !isShape && clicked.length === 1 && this.picture.places[clicked[0]].pieces.length > 0;
    if (edges.length) this.#question.ask(say("whichEdge"), edges, spot);
    else if (moves.length && !next.length) this.#question.ask("", moves, spot);
    else if (moves.length) this.#question.ask(say("goOnOrStop"), moves, null);
    else if (clicked.length && !isObvious) this.#question.ask(say("goOn"), [cancel], null);
    else this.#question.close();
  }

  /** @param {Clicks} route */
  #answer({ move, caption, ink }) {
    const rating = this.#shown?.rated.find((other) => other.move === move);
    const swatch = ink && html("i", { class: `swatch ${ink}` });
    const content = [swatch, caption ? local(caption) : move, rating && chip(rating)];
    return { key: move, content, choose: () => this.finish(move) };
  }

  /** @type {(place: number | undefined) => SVGElement | null} */
  #target(place) {
    return this.#targets.querySelector(`[data-place="${place}"]`);
  }

  /**
   * The focus is put back after a redraw takes it, but not after the person moves it away.
   * @param {FocusEvent} event
   */
  #focusOut({ target, relatedTarget }) {
    const [left, entered] = /** @type {(Node | null)[]} */ ([target, relatedTarget]);
    queueMicrotask(() => (this.#byKeyboard &&= !left?.isConnected || this.element.contains(entered)));
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const element = /** @type {SVGElement} */ (event.target);
    const place = element.dataset.place === undefined ? undefined : Number(element.dataset.place);
    const direction = ARROWS[event.key];
    if (!direction && event.key !== "Escape" && !(place !== undefined && ["Enter", " "].includes(event.key)))
      return;
    event.preventDefault();
    this.#byKeyboard = true;
    if (!direction) {
      this.#cursor = place ?? this.#cursor;
      if (!event.repeat) this.click(event.key === "Escape" ? undefined : place);
    } else if (place === undefined) {
      const sibling =
        direction[0] + direction[1] > 0 ? element.nextElementSibling : element.previousElementSibling;
      /** @type {HTMLElement | null} */ (sibling)?.focus();
    } else {
      const points = this.#anchors.map(([best]) => best);
      this.#cursor = neighbour(points, this.draft.next, place, direction) ?? place;
      this.#mark();
    }
  }
}
