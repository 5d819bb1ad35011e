// A video beside the recorder. While it is open, each step that is tapped takes its time.

import { closeDialog } from "../dialog.js";
import { h } from "../dom.js";
import { keep, recall } from "../kept.js";
import { recorderState } from "../record/recorder_state.js";
import { onChange, redraw, unshown } from "../record/session.js";
import { setting } from "../record/setting.js";
import { required } from "../required.js";
import { t } from "../words.js";
import { VideoPanel } from "./panel.js";
import { clock, clockText } from "./step_times.js";
import { chooseVideo } from "./video_file.js";

// No page can open a file again by itself, so only its name is kept, with which to ask for it.
const KEPT = `video:${setting.id}`;
const board = required("board");

/** @type {VideoPanel | null} */
let panel = null;
/** @type {HTMLElement | null} */
let offer = null;
/** @type {Element | null} */
let inView = null;

/** The time of the last step that has one, sent or not. */
function lastTime() {
  const waiting = unshown().findLast((/** @type {{body: {at?: number}}} */ item) => item.body.at !== undefined);
  return waiting?.body.at ?? recorderState().last?.at ?? recall(KEPT)?.at ?? 0;
}

function close() {
  panel?.remove();
  offer?.remove();
  panel = offer = inView = clock.video = null;
  keep(KEPT, null);
  document.body.classList.remove("with-video");
  redraw();
}

/** Asks for a video, and opens it at the last step's time. */
export function openVideo() {
  closeDialog();
  chooseVideo((video, name) => {
    const at = lastTime();
    close();
    const onResize = () => {
      inView = null;
      redraw();
    };
    panel = new VideoPanel(video, name, { onClose: close, onResize });
    panel.seek(at <= video.duration + 1 ? at : 0); // A shorter video is another one.
    panel.element.append(h("small.video-keys", t("video.keys")));
    clock.video = video;
    keep(KEPT, { name, at });
    board.before(panel.element);
    document.body.classList.add("with-video");
    redraw();
  });
}

function offerAgain() {
  const kept = recall(KEPT);
  if (!kept || !recorderState() || recorderState().outcome) return;
  const again = t("video.again", { name: kept.name, time: clockText(lastTime()) });
  const shown = h(
    ".video-offer",
    h("button", { type: "button", onclick: openVideo }, h("span", again)),
    h("button", { type: "button", onclick: close, "aria-label": t("close") }, "✕"),
  );
  board.before(shown);
  offer = shown;
}

/** The video leaves room for part of the board, which shows the cards that can be picked, or else the side on turn. */
function keepInView() {
  const wanted = board.querySelector(".play:has(.wanted)") ?? board.querySelector(".side.acting");
  if (wanted === inView) return;
  inView = wanted;
  // Where the whole side does not fit, its cards matter most.
  for (const part of [wanted, wanted?.querySelector(".play")]) part?.scrollIntoView({ block: "nearest" });
}

/** The keys work wherever they have no other use, which includes the line field while it is empty. @param {KeyboardEvent} event */
function actionFor(event) {
  const { target, code, shiftKey } = event;
  const isModified = event.altKey || event.ctrlKey || event.metaKey || event.isComposing;
  const isTyping = target instanceof HTMLInputElement && target.type === "text" && target.value !== "";
  const open = panel;
  if (!open || isModified || isTyping || event.defaultPrevented || document.querySelector("dialog")) return null;
  if (code === "Space") return shiftKey ? () => open.nextSpeed() : () => open.playOrPause();
  if (code === "ArrowLeft" || code === "ArrowRight") return () => open.skip(code === "ArrowLeft" ? -1 : 1);
  return null;
}

document.addEventListener("keydown", (event) => {
  const act = actionFor(event);
  if (act) event.preventDefault();
  if (act && !(event.repeat && event.code === "Space")) act();
});
// Firefox presses the focused button when Space is let go, which would record its step again.
document.addEventListener("keyup", (event) => actionFor(event) && event.preventDefault());

onChange(() => {
  if (panel)
    keep(KEPT, { ...recall(KEPT), at: lastTime() }); // For when the last step turns out to have no time.
  else if (!offer) offerAgain();
});
new MutationObserver(() => panel && keepInView()).observe(required("tray"), { childList: true });
