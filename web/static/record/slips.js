// Guards against slips of the finger, and against the screen changing under it.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;
const NOTICE_MS = 500; // Nobody can have meant a tap for a screen that changed less than this ago.
const CLICK_MS = 80; // A click follows the finger's lifting by less than this.
const LONGEST_PRESS_MS = 1500;

let lastTap = { timeStamp: -Infinity };
let pressedAt = -Infinity;
let shiftedAt = -Infinity;
let isPressed = false;
let deferred = null;
let releasing;
let noticing;

/** The screen has changed by no act of this scorer's, so the next moment's taps are not meant for it. */
export function shifted() {
  shiftedAt = performance.now();
  document.body.classList.add("shifting");
  clearTimeout(noticing);
  noticing = setTimeout(() => document.body.classList.remove("shifting"), NOTICE_MS);
}

/** A button that is replaced while it is pressed loses its click, so drawing waits for the finger. */
export function whenLifted(draw) {
  deferred = isPressed ? draw : null;
  if (!isPressed) draw();
}

function releaseIn(milliseconds) {
  clearTimeout(releasing);
  releasing = setTimeout(() => {
    isPressed = false;
    if (deferred) whenLifted(deferred);
  }, milliseconds);
}

function press(event) {
  pressedAt = event.timeStamp;
  isPressed = true;
  releaseIn(LONGEST_PRESS_MS);
}

/** The second half of a double tap would land on whatever the first half put under the finger. */
function click(event) {
  isPressed = false;
  releaseIn(0);
  // Keys make no such slips, and in a field a double tap selects a word.
  if (!event.detail || event.target.closest("input, textarea, select, label, [data-repeats]")) return;
  const distance = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY);
  const isDouble = event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PX;
  const isLate = pressedAt - shiftedAt < NOTICE_MS;
  if (isDouble || isLate) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = event;
  }
}

export function guardAgainstSlips() {
  const lift = () => releaseIn(CLICK_MS);
  for (const [type, listener] of Object.entries({ pointerdown: press, pointerup: lift, pointercancel: lift, click })) {
    document.addEventListener(type, listener, { capture: true });
  }
}
