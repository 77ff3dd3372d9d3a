/** Watches every press on the page, so that one gesture never does two things and none is lost. */

/** A double tap's greatest pause and drift. The system says what a double click is. */
const [TAP_MILLISECONDS, TAP_PIXELS] = [300, 16];
/** A click arrives a little after its release. A release may also never be seen, as under a context menu. */
const [CLICK_MILLISECONDS, LONGEST_PRESS_MILLISECONDS] = [50, 1500];

/** @type {PointerEvent | null} */
let lastRelease = null;
let byMouse = true;
let repeated = false;
let released = Promise.resolve();
let release = () => {};

/** Whether the latest press is the second half of a double click or tap. */
export const isRepeat = () => repeated;

/** Waits until no press is under way. A button that is redrawn while pressed would lose its click. */
export const handsOff = () => released;

/** @param {PointerEvent} event */
function pressed({ pointerType, timeStamp, screenX, screenY }) {
  byMouse = pointerType === "mouse";
  repeated =
    !byMouse &&
    lastRelease !== null &&
    timeStamp - lastRelease.timeStamp < TAP_MILLISECONDS &&
    Math.hypot(screenX - lastRelease.screenX, screenY - lastRelease.screenY) < TAP_PIXELS;
  released = new Promise((done) => {
    release = () => setTimeout(done, CLICK_MILLISECONDS);
    setTimeout(done, LONGEST_PRESS_MILLISECONDS);
  });
}

addEventListener("pointerdown", pressed, true);
addEventListener("mousedown", ({ detail }) => (repeated ||= byMouse && detail > 1), true);
addEventListener("pointercancel", () => release(), true);
addEventListener(
  "pointerup",
  (event) => {
    lastRelease = event;
    release();
  },
  true,
);
