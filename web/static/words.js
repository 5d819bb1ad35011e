// The page's phrases, with blanks filled as schemas/_wording does.

import { embedded } from "./dom.js";

const phrases = embedded("words");

export function t(code, values = {}) {
  return phrases[`js.${code}`].replace(/\{(\w+)(?::([^|}]*)\|([^}]*))?\}/g, (_, name, one, many) =>
    one === undefined ? values[name] : `${values[name]} ${values[name] === 1 ? one : many}`,
  );
}

/** A word of the notation: a zone, a kind, a number's name. */
export const term = (word) => phrases[`word.${word}`] ?? word;

export const verbName = (verb) => phrases[`js.verb.${verb}`] ?? verb;

/** A word of the notation, where space is tight. */
export const short = (word) => phrases[`js.short.${word}`] ?? term(word);
