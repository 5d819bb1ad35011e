// Turns a poster, which is made of the site's own elements and styles, into pixels.

const [WIDTH, HEIGHT] = [1600, 900]; // 16:9, which X and LINE both show whole.

/** The text of the site's style sheets with these names. @param {string[]} names */
export async function stylesOf(...names) {
  const folder = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=stylesheet]")).href;
  const fetched = ["tokens", "site", ...names, "showing/screen", "pictures/posters"].map(async (name) => {
    const response = await fetch(new URL(`${name}.css`, folder));
    if (!response.ok) throw new Error(`${name}.css: ${response.status}`);
    return response.text();
  });
  return (await Promise.all(fetched)).join("");
}

/**
 * An SVG image may hold HTML, and loads nothing. Cards' photos are left out, since they are not ours to pass on.
 * @type {(poster: HTMLElement, styles: string) => Promise<HTMLImageElement>}
 */
export async function imageOf(poster, styles) {
  const body = Object.assign(document.createElement("body"), {
    className: "poster",
    lang: document.documentElement.lang,
  });
  body.append(poster.cloneNode(true));
  for (const photo of body.querySelectorAll("img")) photo.remove();
  const xml = new XMLSerializer();
  const content = `<style>${xml.serializeToString(new Text(styles))}</style><foreignObject width="100%" height="100%">${xml.serializeToString(body)}</foreignObject>`;
  const source = `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}">${content}</svg>`;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(source)}`;
  await image.decode();
  return image;
}

/** A canvas of a poster's size, and what draws on it. */
export function newCanvas() {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  return { canvas, brush: /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")) };
}

/** @type {(poster: HTMLElement, styles: string) => Promise<Blob>} */
export async function pictureOf(poster, styles) {
  const { canvas, brush } = newCanvas();
  brush.drawImage(await imageOf(poster, styles), 0, 0);
  return new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("No PNG")))));
}
