// A player's name in large type, as on a plaque or beside a stream.

import { h } from "../dom.js";

const LONG = /[\p{sc=Latn}\p{sc=Cyrl}\d_]{12}|[^ -~]{9}|.{20}/u; // A long word, or many wide letters, or many of any kind.

/** A long name is set smaller, so that it stays whole. @param {string} name */
export const largeName = (name) => h("bdi", { class: [LONG.test(name) && "long-name"] }, name);
