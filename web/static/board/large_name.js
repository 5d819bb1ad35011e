// A player's name in large type, as on a plaque or beside a stream.

import { h } from "../dom.js";

const LONG_WORD = /[\p{sc=Latn}\p{sc=Cyrl}\d_]{12,}/u; // Japanese may break anywhere.

/** A name with a long word is set smaller, so that the word stays whole. @param {string} name */
export const largeName = (name) => h("bdi", { class: [LONG_WORD.test(name) && "long-word"] }, name);
