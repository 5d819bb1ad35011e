// A field for one sheet line, with completion from the lawful lines and from the notation itself.

import { fold } from "../cards.js";
import { fill, h } from "../dom.js";
import { t, verbName } from "../words.js";
import { spelt } from "./notation.js";
import { session, setting } from "./session.js";

const MOST_SHOWN = 60;
const cards = () => Object.values(session.cards);
const wordsOf = (line) => line.split(/[\s>]+/).filter(Boolean);

/** The line with its closing "!", which goes before any note. */
export const asStood = (line) => line.replace(/(\s+#.*)?$/, " !$1");

function begins(word, typed) {
  const card = cards().find(({ label, name }) => word === label || word === name);
  return [word, verbName(word), setting.spellings.verbs[word] ?? "", setting.spellings.words[word] ?? "", card?.reading ?? ""].some((each) => fold(each).startsWith(fold(typed)));
}

/** "a pl こん" finds "A play 金野". The seat may be left out. */
function fits(line, typed) {
  const words = wordsOf(line);
  return [words, words.slice(1)].some((each) => typed.every((part, at) => each[at] && begins(each[at], part)));
}

/** For lines that are never offered, such as adjustments: complete the last word alone. */
function lastWord(text) {
  const [, start, part] = text.match(/^(.*?)([^\s>,]*)$/);
  const verb = setting.verbs.find(({ name }) => [name, setting.spellings.verbs[name]].includes(start.split(/\s+/)[1]));
  const param = verb?.params[start.split(">").length - 1];
  const named =
    param && !["WORD", "NUMBER"].includes(param.slot) ? cards().filter(({ kind }) => kind !== setting.leader) : [];
  const isVerb = /^\S+\s+$/.test(start);
  const words = isVerb
    ? setting.verbs.map(({ name }) => name)
    : [...(param?.words ?? []), ...named.map(({ label }) => label)];
  return words.filter((word) => begins(word, part)).map((word) => start + (setting.spellings[isVerb ? "verbs" : "words"][word] ?? word));
}

/** A wrong line is most often wrong in one word, so the lines that share most with it come first. */
function nearestFirst(lines, line) {
  const words = wordsOf(line);
  const nearness = (other) => wordsOf(other).reduce((sum, word, at) => sum + (word === words[at] ? at + 1 : 0), 0);
  return [...lines].sort((a, b) => nearness(b) - nearness(a));
}

/** `lawful()` gives the lines that fit here, and `value` is a line to mend. Gives {element, input, suggest}. */
export function lineInput(lawful, value = "", onChange = () => {}) {
  const list = h(".suggestions", { tabindex: 0 });
  const show = (lines) => {
    const button = (line) => h("button", { type: "button", tabindex: -1, onclick: () => complete(line) }, line);
    fill(list, [...new Set(lines.map(spelt))].slice(0, MOST_SHOWN).map(button));
  };
  const suggest = () => {
    const offered = lawful().filter((line) => fits(line, wordsOf(input.value)));
    show(offered.length ? offered : lastWord(input.value));
  };
  const complete = (line) => {
    input.value = line;
    for (const button of list.children) button.setAttribute("aria-pressed", button.textContent === line);
    list.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (matchMedia("(pointer: fine)").matches) input.focus(); // On a phone, the keyboard would cover the buttons.
    onChange();
  };
  const onkeydown = (event) => {
    const lines = [...list.children].map((button) => button.textContent);
    const at = lines.indexOf(input.value);
    const next = { ArrowDown: lines[at + 1], ArrowUp: lines[at - 1], Tab: input.value && at < 0 && lines[0] }[
      event.key
    ];
    if (!next || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    complete(next);
  };
  const oninput = () => {
    suggest();
    onChange();
  };
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = h("input", {
    value: spelt(value),
    ...plain,
    "aria-label": t("line-label"),
    placeholder: t("line-hint"),
    oninput,
    onkeydown,
  });
  show(nearestFirst(lawful(), value));
  return { element: h(".stack", input, list), input, suggest };
}

export const offeredLines = () => session.desk.offers.map((offer) => offer.line);
