/** Turns presses of a mouse, a finger or a pen into clicks on a board's places. */

/** @import { Point } from "../types.js" */
/** @import { Board } from "./board.js" */

import { isRepeat } from "../gesture.js";
import { aim } from "./aim.js";
import { UNIT, distance } from "./geometry.js";
import { carry, liftTop } from "./motion.js";

/** How far a pointer moves, in pixels, before a press becomes a drag. */
const DRAG_PIXELS = 9;
/** How far from its mark a mouse and a finger may be, in pixels. */
const [MOUSE_BLUR, FINGER_BLUR] = [1.5, 5];

/**
 * @typedef {object} Press
 * @property {Point} from
 * @property {number | undefined} place
 * @property {boolean} pickedUp Whether the press itself began a move.
 * @property {SVGElement | null} [piece] Once it is a drag: what it carries, if anything.
 */

/** @param {Board} board */
export function followPointer(board) {
  const { element, draft } = board;
  /** @type {Press | null} */
  let press = null;

  /** @type {(event: PointerEvent) => Point} */
  function pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.matrix.inverse());
    return [x / UNIT, y / UNIT];
  }

  /** @type {(event: PointerEvent) => SVGElement | null | undefined} */
  const badgeAt = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY)?.closest(".badge");

  /** @type {(event: PointerEvent, candidates: number[]) => ReturnType<typeof aim>} */
  function aimOf(event, candidates) {
    const marked = Number(badgeAt(event)?.dataset.at);
    if (candidates.includes(marked)) return { places: [marked], sure: true };
    const blur = event.pointerType === "mouse" ? MOUSE_BLUR : FINGER_BLUR;
    return aim(board.picture, candidates, pointOf(event), blur / board.matrix.a / UNIT);
  }

  const isOnQuestion = (/** @type {Event} */ { target }) =>
    /** @type {Element} */ (target).closest(".question");

  function release() {
    const ended = press;
    press = null;
    ended?.piece?.style.removeProperty("translate");
    return ended;
  }

  /** @param {PointerEvent} event */
  function down(event) {
    if (event.button !== 0 || !event.isPrimary || isOnQuestion(event)) return;
    element.setPointerCapture(event.pointerId);
    const { places, sure } = aimOf(event, draft.clickable);
    const place = sure ? places.at(0) : undefined;
    // What can be dragged is picked up at once. All else waits for the release, so a scroll plays nothing.
    press = { from: pointOf(event), place, pickedUp: place !== undefined && draft.picksUp(place) };
    if (press.pickedUp) board.click(place);
  }

  const isHolding = () =>
    draft.clicked.length === 1 && draft.clicked[0] === press?.place && draft.next.length > 0;

  /** @param {PointerEvent} event */
  function move(event) {
    if (!event.isPrimary) return;
    const point = pointOf(event);
    if (press && isHolding() && distance(point, press.from) * UNIT * board.matrix.a > DRAG_PIXELS) {
      press.piece ??= draft.isShape ? null : liftTop(element, draft.clicked[0]);
    }
    if (press?.piece && isHolding()) carry(press.piece, board.picture.places[draft.clicked[0]].at, point);
    board.hover(isOnQuestion(event) ? [] : aimOf(event, isHolding() ? draft.next : draft.clickable).places);
  }

  /** @param {PointerEvent} event */
  function up(event) {
    const ended = event.isPrimary && release();
    if (!ended) return;
    if (ended.piece !== undefined) {
      const place = aimOf(event, [...draft.next, ...draft.clicked]).places.at(0);
      if (place !== ended.place) board.click(place, { dragged: true });
    } else if (!ended.pickedUp) {
      tap(event, ended);
    }
  }

  /** @type {(event: PointerEvent, press: Press) => unknown} */
  function tap(event, { place: pressed }) {
    const { places, sure } = aimOf(event, draft.clickable);
    const place = sure ? places.at(0) : undefined;
    if (place !== pressed) return;
    if (isRepeat() && [undefined, place].includes(draft.clicked.at(-1))) return;
    // A finger is too blunt to tell one badge from the next.
    const move = event.pointerType === "mouse" && badgeAt(event)?.dataset.move;
    if (move) board.finish(move);
    else if (sure || !places.length) board.click(place, { spot: pointOf(event) });
    else board.doubt(places, pointOf(event));
  }

  element.addEventListener("pointerdown", down);
  element.addEventListener("pointermove", move);
  element.addEventListener("pointerup", up);
  element.addEventListener("pointercancel", release);
  element.addEventListener("pointerleave", () => board.hover([]));
  // A finger scrolls the page, unless it has picked something up.
  element.addEventListener("touchmove", (event) => isHolding() && event.preventDefault(), { passive: false });
}
