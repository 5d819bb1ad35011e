// Draws a card of each game at the top of the home page.

import { cardFace } from "./board/face.js";

const BLANK = { key: "", stats: {}, keywords: [], text: "", invented: false };

for (const place of document.querySelectorAll(".fan [data-game]")) {
  const { sample } = await import(`./games/${place.getAttribute("data-game")}.js`);
  place.replaceWith(cardFace("span", { ...BLANK, ...sample }));
}
