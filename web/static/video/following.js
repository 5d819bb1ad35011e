// A video beside the replay. Playing it moves the board, and choosing a step seeks it.

import { replayData } from "../replay/replay_data.js";
import { autoplay, goTo, showPlaying } from "../replay/stepping.js";
import { update, viewing, watch } from "../replay/viewing.js";
import { required } from "../required.js";
import { VideoPanel } from "./panel.js";
import { cueForStep, cueForTime, cuesOf } from "./step_times.js";
import { chooseVideo } from "./video_file.js";

const opener = required("follow-video");
let cues = cuesOf([]);
let isVideosMove = false;

/** @type {VideoPanel | null} */
let panel = null;

function seekToStep() {
  if (!isVideosMove) panel?.seek(cueForStep(cues, viewing.step).at);
}

function stepToVideo() {
  if (!panel || viewing.aside) return;
  const { step, at } = cueForTime(cues, panel.video.currentTime);
  // Steps that were tapped during one pause share a time, and whichever of them was chosen stays.
  const chosenAt = Math.min(cueForStep(cues, viewing.step).at, panel.video.duration);
  const isAtChosen = at === chosenAt || panel.video.currentTime === chosenAt;
  if (step === viewing.step || (isAtChosen && (panel.video.paused || viewing.step > step))) return;
  isVideosMove = true;
  update({ step, isStepping: true });
  isVideosMove = false;
}

function close() {
  panel?.remove();
  panel = autoplay.instead = null;
  showPlaying(false);
  document.body.classList.remove("with-video");
}

opener.addEventListener("click", () =>
  chooseVideo((video, name) => {
    close();
    goTo(viewing.step); // This stops autoplay.
    const opened = new VideoPanel(video, name, { onClose: close });
    panel = opened;
    autoplay.instead = () => opened.playOrPause();
    seekToStep();
    video.addEventListener("timeupdate", stepToVideo);
    for (const type of ["play", "pause"]) video.addEventListener(type, () => showPlaying(!video.paused));
    document.querySelector(".side-column")?.prepend(opened.element);
    document.body.classList.add("with-video");
    document.querySelector("main")?.scrollIntoView();
  }),
);

watch(["story"], () => {
  cues = cuesOf(replayData().steps);
  opener.hidden = cues.length === 1;
});
watch(["step"], seekToStep);
watch(["aside"], () => viewing.aside && panel?.video.pause());
