// A field for one sheet line, with completion from the lawful lines and from the notation itself.

import { fold } from "../cards.js";
import { fill, h } from "../dom.js";
import { t, verbName } from "../words.js";
import { session, setting } from "./session.js";

const MOST_SHOWN = 8;
const cards = () => Object.values(session.cards);

function begins(word, typed) {
  const card = cards().find(({ label, name }) => word === label || word === name);
  return [word, verbName(word), card?.reading ?? ""].some((each) => fold(each).startsWith(fold(typed)));
}

/** "a pl こん" finds "A play 金野". The seat may be left out. */
function fits(line, typed) {
  const words = line.split(/[\s>]+/);
  return [words, words.slice(1)].some((each) => typed.every((part, at) => each[at] && begins(each[at], part)));
}

/** For lines that are never offered, such as adjustments: complete the last word alone. */
function lastWord(text) {
  const [, start, part] = text.match(/^(.*?)([^\s>,]*)$/);
  const verb = setting.verbs.find(({ name }) => name === start.split(/\s+/)[1]);
  const param = verb?.params[start.split(">").length - 1];
  const named = param && !["WORD", "NUMBER"].includes(param.slot) ? cards().filter(({ kind }) => kind !== "tantou").map(({ label }) => label) : [];
  const words = /^\S+\s+$/.test(start) ? setting.verbs.map(({ name }) => name) : [...(param?.words ?? []), ...named];
  return words.filter((word) => begins(word, part)).map((word) => start + word);
}

/** `lawful()` gives the lines that fit here. Gives {element, input, suggest}. */
export function lineInput(lawful, value = "") {
  const list = h(".suggestions");
  const suggest = (text = input.value) => {
    const typed = text.split(/[\s>]+/).filter(Boolean);
    const offered = lawful().filter((line) => fits(line, typed));
    const lines = [...new Set(offered.length ? offered : lastWord(text))].slice(0, MOST_SHOWN);
    fill(list, lines.map((line) => h("button", { type: "button", tabindex: -1, onclick: () => complete(line) }, line)));
  };
  const complete = (line) => {
    input.value = line;
    input.focus();
    suggest();
  };
  const onkeydown = (event) => {
    const first = list.firstChild?.textContent;
    if (event.key !== "Tab" || event.shiftKey || event.isComposing || !input.value || !first || first === input.value) return;
    event.preventDefault();
    complete(first);
  };
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = h("input", { value, ...plain, "aria-label": t("line-hint"), placeholder: t("line-hint"), oninput: () => suggest(), onkeydown });
  suggest("");
  return { element: h(".stack", input, list), input, suggest };
}

export const offeredLines = () => session.desk.offers.map((offer) => offer.line);
