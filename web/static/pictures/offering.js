// Shows a picture or a video as it will be posted, with the buttons that pass it on.

import { openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { t } from "../words.js";

/** @typedef {(goesOn: (share: number) => boolean) => Promise<Blob>} Make */

/** @type {(file: File, url: string, title: string) => Promise<HTMLElement>} */
async function previewOf(file, url, title) {
  if (file.type.startsWith("video/")) {
    const autoplay = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const video = h("video.made", {
      src: url,
      controls: true,
      loop: true,
      playsinline: true,
      autoplay,
      "aria-label": title,
    });
    return Object.assign(video, { muted: true });
  }
  const image = /** @type {HTMLImageElement} */ (h("img.made", { src: url, alt: title }));
  await image.decode();
  return image;
}

/** The share sheet comes first where it takes such a file. @type {(file: File, url: string) => HTMLElement} */
function buttonsFor(file, url) {
  const canShare = Boolean(navigator.canShare?.({ files: [file] }));
  const share = () => navigator.share({ files: [file] }).catch(() => null); // It is refused if the reader cancels.
  return h(
    ".pair",
    canShare && h("button.primary", { onclick: share }, t("share")),
    h("a.button", { href: url, download: file.name, class: [!canShare && "primary"] }, t("picture.save")),
  );
}

/** Gives a function that makes a file and offers it in `place`. Each call ends the one before. @param {HTMLElement} place */
export function offerer(place) {
  let [latest, url] = [0, ""];
  /** @type {(title: string, make: Make) => Promise<void>} */
  return async (title, make) => {
    const number = ++latest;
    const isWanted = () => number === latest && place.isConnected;
    const waiting = h("p.made", { role: "status" }, t("picture.drawing"));
    fill(place, waiting);
    URL.revokeObjectURL(url);
    const goesOn = (/** @type {number} */ value) => {
      fill(waiting, t("picture.filming"), h("progress", { value, "aria-hidden": "true" }));
      return isWanted();
    };
    try {
      const made = await make(goesOn);
      if (!isWanted()) return;
      const name = `kifuda-${title.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60)}.${made.type.split("/")[1]}`;
      const file = new File([made], name, { type: made.type });
      url = URL.createObjectURL(file);
      const preview = await previewOf(file, url, title);
      if (isWanted()) fill(place, preview, buttonsFor(file, url));
    } catch (error) {
      console.error(error);
      if (isWanted()) fill(place, h("p.problem", { role: "alert" }, t("picture.failed")));
    }
  };
}

/** A dialog for one file. @type {(heading: string, title: string, make: Make) => Promise<void>} */
export function offer(heading, title, make) {
  const place = h(".stack");
  openDialog(heading, place).classList.add("wide");
  return offerer(place)(title, make);
}
