// A video with its controls. On a phone it can be folded to one row, and anywhere it can fill the screen.

import { fill, h } from "../dom.js";
import { t } from "../words.js";
import { clockText } from "./step_times.js";
import { release, sayUnplayable } from "./video_file.js";

const SKIP_SECONDS = 5;
const SPEEDS = [1, 0.5, 0.25, 2]; // In the order in which the button gives them.
const SHAPES = {
  play: "M8 5v14l11-7z",
  pause: "M9 5v14M15 5v14",
  fold: "M6 15l6-6 6 6",
  unfold: "M6 9l6 6 6-6",
  enlarge: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  shrink: "M9 4v5H4M15 4v5h5M9 20v-5H4M15 20v-5h5",
  close: "M6 6l12 12M18 6L6 18",
};

/**
 * Gives a button the icon and the name of what it will do next.
 * @param {HTMLElement} button
 * @param {keyof typeof SHAPES} name
 */
function label(button, name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", SHAPES[name]);
  button.title = t(`video.${name}`);
  button.setAttribute("aria-label", button.title);
  fill(button, fill(svg, path));
}

export class VideoPanel {
  /** @type {"usual" | "folded" | "enlarged"} */
  #size = "usual";
  #onResize;

  /**
   * @param {HTMLVideoElement} video
   * @param {string} name Its file's name.
   * @param {{onClose: () => void, onResize?: () => void}} listeners
   */
  constructor(video, name, { onClose, onResize = () => {} }) {
    this.video = video;
    this.#onResize = onResize;
    /** @type {(name: string, onclick: () => void, title?: string, text?: string) => HTMLElement} */
    const button = (name, onclick, title, text) =>
      h(`button.video-${name}`, { type: "button", onclick, title, "aria-label": title }, text);
    const seconds = SKIP_SECONDS;
    this.parts = {
      back: button("back", () => this.skip(-1), t("video.back", { seconds }), `−${seconds}`),
      play: button("play", () => this.playOrPause()),
      forward: button("forward", () => this.skip(1), t("video.forward", { seconds }), `+${seconds}`),
      speed: button("speed", () => this.nextSpeed()),
      enlarge: button("enlarge", () => this.#toggle("enlarged")),
      fold: button("fold", () => this.#toggle("folded")),
      close: button("close", onClose),
    };
    this.time = h("span.video-time");
    this.slider = h("input.video-slider", { type: "range", step: "any", "aria-label": t("video.position") });
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    const picture = h(".video-picture", { onclick: () => this.playOrPause() }, video, this.time);
    // `data-repeats` lets these buttons be tapped twice in quick succession.
    const attributes = { "aria-label": t("video.title"), "data-repeats": true };
    this.element = h("section.video-panel", attributes, picture, this.slider, Object.values(this.parts));
    this.element.addEventListener("keydown", (/** @type {KeyboardEvent} */ { key }) => {
      if (key === "Escape" && this.#size === "enlarged") this.#toggle("enlarged");
    });
    for (const type of ["play", "pause", "ratechange"]) video.addEventListener(type, () => this.#drawButtons());
    for (const type of ["timeupdate", "seeking"]) video.addEventListener(type, () => this.#drawTime());
    video.addEventListener("error", () => sayUnplayable(name));
    this.#drawButtons();
    this.#drawTime();
  }

  playOrPause() {
    // A pause that comes first rejects `play`, and so does a fault in the file, which has its own message.
    if (this.video.paused) this.video.play().catch(() => {});
    else this.video.pause();
  }

  /** @param {number} seconds */
  seek(seconds) {
    this.video.currentTime = Math.min(Math.max(seconds, 0), this.video.duration);
  }

  /** @param {1 | -1} direction */
  skip(direction) {
    this.seek(this.video.currentTime + direction * SKIP_SECONDS);
  }

  nextSpeed() {
    this.video.playbackRate = SPEEDS[(SPEEDS.indexOf(this.video.playbackRate) + 1) % SPEEDS.length];
  }

  remove() {
    this.element.remove();
    release(this.video);
  }

  /** @param {"folded" | "enlarged"} size */
  #toggle(size) {
    this.#size = this.#size === size ? "usual" : size;
    this.#drawButtons();
    this.#onResize();
  }

  #drawButtons() {
    const { play, speed, enlarge, fold, close } = this.parts;
    this.element.dataset.size = this.#size;
    label(play, this.video.paused ? "play" : "pause");
    label(enlarge, this.#size === "enlarged" ? "shrink" : "enlarge");
    label(fold, this.#size === "folded" ? "unfold" : "fold");
    label(close, "close");
    speed.textContent = `${this.video.playbackRate}×`;
    speed.title = t("video.speed", { speed: speed.textContent });
    speed.setAttribute("aria-label", speed.title);
  }

  #drawTime() {
    const { currentTime, duration } = this.video;
    this.time.textContent = clockText(currentTime);
    Object.assign(this.slider, { max: duration, value: currentTime });
    this.slider.setAttribute("aria-valuetext", this.time.textContent);
  }
}
