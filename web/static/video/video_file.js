// Opens a video from this device. The page reads the file where it is, and sends none of it anywhere.

import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../words.js";

const PAST_ANY_END = 1e9;

/** Whether the video sends that event before it sends an error. @type {(video: HTMLVideoElement, type: string) => Promise<boolean>} */
const reaches = (video, type) =>
  new Promise((resolve) => {
    video.addEventListener(type, () => resolve(true), { once: true });
    video.addEventListener("error", () => resolve(false), { once: true });
  });

/** @param {HTMLVideoElement} video */
export function release(video) {
  URL.revokeObjectURL(video.src);
  video.removeAttribute("src");
  video.load();
}

/** @param {string} name */
export function sayUnplayable(name) {
  openDialog(t("video.unplayable-title"), h("p.problem", t("video.unplayable", { name })));
}

/** The file's video, or null if this browser can show no picture of it. @param {File} file */
async function loaded(file) {
  const video = document.createElement("video");
  Object.assign(video, { playsInline: true, preload: "auto", src: URL.createObjectURL(file) });
  let isPlayable = (await reaches(video, "loadedmetadata")) && video.videoWidth > 0;
  if (isPlayable && video.duration === Infinity) {
    video.currentTime = PAST_ANY_END; // A browser's own recording has no length until its end has been sought.
    isPlayable = await reaches(video, "seeked");
  }
  if (!isPlayable) release(video);
  return isPlayable ? video : null;
}

/**
 * Asks for a file, and calls back only if one is chosen that can be played.
 * @param {(video: HTMLVideoElement, name: string) => void} onOpen
 */
export function chooseVideo(onOpen) {
  document.querySelector("input.video-file")?.remove();
  const input = h("input.video-file", { type: "file", accept: "video/*", hidden: true });
  input.addEventListener("change", async () => {
    const [file] = input.files;
    const video = file && (await loaded(file));
    if (video) onOpen(video, file.name);
    else if (file) sayUnplayable(file.name);
  });
  document.body.append(input); // Safari forgets an input that is not in the page.
  input.click();
}
