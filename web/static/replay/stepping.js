// The ways to move through a match: buttons, keys, the scrubber, a swipe, and autoplay.

import { byId } from "../dom.js";
import { turnStarts, update, viewing, watch } from "./viewing.js";

const STEP_MS = 1400;
const SWIPE_PX = 40;
const last = () => viewing.story.steps.length;
const MOVES = {
  first: () => 0,
  "turn-back": () => turnStarts().findLast((step) => step < viewing.step) ?? 0,
  back: () => Math.max(viewing.step - 1, 0),
  forward: () => Math.min(viewing.step + 1, last()),
  "turn-forward": () => turnStarts().find((step) => step > viewing.step) ?? last(),
  last,
};
const KEYS = {
  Home: "first",
  ArrowUp: "turn-back",
  ArrowLeft: "back",
  ArrowRight: "forward",
  ArrowDown: "turn-forward",
  End: "last",
  f: "flip",
  F: "flip",
  " ": "play",
};
let timer = null;

/** While a video is open, the play button calls `instead`. @type {{instead: (() => void) | null}} */
export const autoplay = { instead: null };

export function showPlaying(playing) {
  byId("play").setAttribute("aria-pressed", playing);
  byId("play").querySelector("path").setAttribute("d", playing ? "M9 5v14M15 5v14" : "M8 5v14l11-7z");
}

function setPlaying(playing) {
  clearTimeout(timer);
  timer = playing ? setTimeout(playOn, STEP_MS / byId("speed").value) : null;
  if (!autoplay.instead) showPlaying(playing);
}

function playOn() {
  if (viewing.aside) return setPlaying(false);
  update({ step: viewing.step + 1, isStepping: true });
  setPlaying(viewing.step < last());
}

/** Any move by hand stops autoplay. */
export function goTo(step) {
  setPlaying(false);
  update({ step, isStepping: true, aside: null });
}

for (const [id, target] of Object.entries(MOVES)) byId(id).addEventListener("click", () => goTo(target()));
byId("scrubber").addEventListener("input", ({ target }) => goTo(Number(target.value)));
byId("play").addEventListener("click", () => {
  if (autoplay.instead) return autoplay.instead();
  if (timer) return setPlaying(false);
  if (viewing.step === last()) update({ step: -1 });
  return playOn();
});

const press = (id) => byId(viewing.aside && id !== "flip" ? `aside-${id}` : id)?.click();

document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const hasOwnUse = event.target.closest(event.key === " " ? "dialog, select, button, summary" : "dialog, select");
  if (modified || hasOwnUse || !(event.key in KEYS)) return;
  event.preventDefault();
  press(KEYS[event.key]);
});

let touched = null;
byId("board").addEventListener("touchstart", ({ touches }) => (touched = touches.length === 1 && touches[0]), {
  passive: true,
});
byId("board").addEventListener("touchend", ({ changedTouches: [lifted] }) => {
  const [across, down] = [lifted.clientX - touched?.clientX, lifted.clientY - touched?.clientY];
  if (Math.abs(across) > SWIPE_PX && Math.abs(across) > 2 * Math.abs(down)) press(across < 0 ? "forward" : "back");
});

watch(["story", "step"], () => {
  Object.assign(byId("scrubber"), { max: last(), value: viewing.step });
  for (const [id, target] of Object.entries(MOVES)) byId(id).setAttribute("aria-disabled", target() === viewing.step);
});
setPlaying(false);
