// Users' photos of cards. A file that is made to be passed on has none.

/** @type {Record<string, string>} */
let addresses = JSON.parse(document.getElementById("photos")?.textContent ?? "{}");

/** @type {(key: string) => string | undefined} */
export const photoOf = (key) => addresses[key];

/** @param {Record<string, string>} latest */
export function takePhotos(latest) {
  addresses = latest;
}
