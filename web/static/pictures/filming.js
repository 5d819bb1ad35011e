// Records a run of pictures as a short video. A browser records in real time, so this takes as long as the video does.

import { newCanvas } from "./rendering.js";

const [STEP_MS, FADE_MS, FRAME_MS, LAST_MS] = [1200, 200, 50, 800];
// X and LINE take only the first.
const FORMATS = ["video/mp4;codecs=avc1", "video/webm", "video/mp4"];

const format = () => FORMATS.find((type) => window.MediaRecorder?.isTypeSupported(type));

export const canFilm = () => Boolean(format());

/**
 * @param {HTMLImageElement[]} images
 * @param {(share: number) => boolean} goesOn It is told the progress, and can end the recording.
 * @returns {Promise<Blob>}
 */
export async function videoOf(images, goesOn) {
  const stills = images.map((image) => {
    const { canvas, brush } = newCanvas(); // An SVG image would be laid out again for every frame.
    brush.drawImage(image, 0, 0);
    return canvas;
  });
  const { canvas, brush } = newCanvas();
  brush.drawImage(stills[0], 0, 0);
  const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: format(), videoBitsPerSecond: 4_000_000 });
  /** @type {Promise<Blob>} */
  const recorded = new Promise((resolve, reject) => {
    recorder.ondataavailable = ({ data }) => resolve(new Blob([data], { type: format()?.split(";")[0] }));
    recorder.onerror = reject;
  });
  recorder.start();
  for (const [at, still] of stills.entries()) {
    const [began, length] = [performance.now(), STEP_MS + (at === stills.length - 1 ? LAST_MS : 0)];
    for (let spent = 0; spent < length && goesOn(at / stills.length); spent = performance.now() - began) {
      brush.globalAlpha = Math.min(1, (spent + FRAME_MS) / FADE_MS);
      brush.drawImage(still, 0, 0);
      await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
    }
  }
  recorder.stop();
  return recorded;
}
