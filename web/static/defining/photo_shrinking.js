// Shrinks a photo in the browser, so that a phone sends little and the server decodes little.

const LONGEST_SIDE = 1344; // Twice what the server keeps, so that its own resizing stays sharp.
const QUALITY = 0.92;

/**
 * The photo as a small, upright JPEG with no metadata, or null if the browser cannot open it.
 * @param {Blob} file
 * @returns {Promise<Blob | null>}
 */
export async function shrinkPhoto(file) {
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture) return null;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(picture.width * scale);
  canvas.height = Math.ceil(picture.height * scale);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = "white"; // A JPEG would show what is transparent as black.
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
}
