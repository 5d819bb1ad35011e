// Lines of the notation: written from a move, spelt in the page's language, and told with names.

/** @import { Seat } from "../board/state.js" */
/** @import { Move, OwnCard } from "./sketch.js" */
/** @import { OutboxItem } from "./sketched_state.js" */
/** @import { Wanted } from "./wanted.js" */
import { SEATS } from "../board/state.js";
import { t, term } from "../words.js";
import { isAdjustment, paramsOf, setting } from "./setting.js";

/** @typedef {Record<number, string>} Labels By the id of a piece in play. */

const { verbs, words, keys, cards: ofCards, values } = setting.spellings;
// Quoted text, a script and a note are the user's own. Whatever lies between separators is a word.
const PARTS = /"(?:\\.|[^"\\])*"|\{.*\}|\s#.*|[^\s,>/"]+/g;
const ACTION = /^(~ )?([AB]) (\S+)(.*)$/s;
const HEADER = /^([A-Za-z ]+): ?(.*)$/s;

/** @type {(spellings: Record<string, string>, word: string) => string} */
const respelt = (spellings, word) => (Object.hasOwn(spellings, word) ? spellings[word] : word);

/**
 * @param {Move} move
 * @param {Record<string, OwnCard>} cards
 * @param {{labels: Labels, labelsAfterFight?: Labels}} state Going on ends a fight, which may renumber copies.
 */
export function lineOf({ seat, verb, on }, cards, state) {
  const leavesFightOpen = verb === "choose" || isAdjustment(verb);
  const labels = (!leavesFightOpen && state.labelsAfterFight) || state.labels;
  const written = on.map((value, at) => {
    if (typeof value === "number") return labels[value];
    if (!value || !Object.hasOwn(cards, value)) return value ?? "?";
    return paramsOf(verb)[at].kind ? bareLabel(cards[value]) : cards[value].label;
  });
  return `${seat} ${verb} ${written.join(" > ")}`.trim() + (verb === "skip" ? " !" : "");
}

/**
 * Reads a typed line that names no piece: a verb alone, a hand, or a track's number. Other lines give nothing.
 * @type {(line: string, cards: Record<string, OwnCard>) => Move | undefined}
 */
export function plainMoveIn(line, cards) {
  const [, , letter, word, rest = ""] = line.trim().match(ACTION) ?? [];
  const seat = /** @type {Seat} */ (letter);
  const verb = setting.verbs.find(({ name }) => word === name || word === respelt(verbs, name))?.name ?? "";
  const slots = String(paramsOf(verb).map(({ slot }) => slot));
  if (verb && !slots && !rest) return { seat, verb, on: [] };
  const parts = rest.split(slots === "CARD_LIST" ? "," : ">").map((part) => part.trim());
  const keyOf = (/** @type {string} */ label) => Object.values(cards).find((card) => card.label === label)?.key ?? null;
  if (slots === "CARD_LIST") return { seat, verb, on: parts.map(keyOf) };
  const track = paramsOf(verb)[0]?.words.find((name) => parts[0] === name || parts[0] === respelt(words, name));
  return slots === "WORD,NUMBER" && track && /^\d+$/.test(parts[1]) ? { seat, verb, on: [track, parts[1]] } : undefined;
}

/** A card's label without its kind, for where only one kind can be meant. @param {OwnCard} card */
export const bareLabel = ({ label, kind }) => (label.endsWith(`/${kind}`) ? label.slice(0, -kind.length - 1) : label);

/** @type {(text: string, spellings: (place: number) => Record<string, string>) => string} */
const eachWord = (text, spellings) =>
  text.replace(PARTS, (word, at) => respelt(text[at - 1] === "/" ? ofCards : spellings(at), word));

/** @type {(verb: string, rest: string) => string} */
function speltArguments(verb, rest) {
  const paramAt = (/** @type {number} */ at) => paramsOf(verb)[rest.slice(0, at).split(" > ").length - 1];
  return eachWord(rest, (at) => (paramAt(at)?.words.length ? words : {}));
}

/** @type {(key: string, value: string) => string} */
function speltValue(key, value) {
  if (key === "card") return eachWord(value, (at) => (at ? ofCards : {}));
  return eachWord(value, () => (["result", "option"].includes(key) ? values : {}));
}

/** Spells a line in the page's language. The server reads either language. @param {string} line */
export function spelt(line) {
  const [, mark = "", seat, verb, rest] = line.match(ACTION) ?? [];
  const [, key, value] = line.match(HEADER) ?? [];
  if (key && Object.hasOwn(keys, key)) return `${keys[key]}: ${speltValue(key, value)}`;
  return seat ? `${mark}${seat} ${respelt(verbs, verb)}${speltArguments(verb, rest)}` : line;
}

/** A line in words, with its player's name. The result cannot be parsed. @type {(line: string, players: Record<Seat, string>) => string} */
function told(line, players) {
  const named = (/** @type {string} */ seat) => players[/** @type {Seat} */ (seat)];
  const [, key, value] = line.match(HEADER) ?? [];
  if (key === "first" && value) return t("first-is", { player: named(value) });
  const [, seat, move] = spelt(line).match(/^([AB]) (.*)$/s) ?? [];
  const plain = (/** @type {string} */ text) => text.replace(/"((?:\\.|[^"\\])*)"/g, "$1");
  return seat ? t("told", { player: named(seat), move: plain(move) }) : plain(spelt(line).replace(/, \{.*\}$/s, ""));
}

/** What a catch-up says of each seat, in words. @type {(wanted: Wanted, players: Record<Seat, string>) => string} */
function toldWanted(wanted, players) {
  /** @type {(part: [string, number | string[]]) => string} */
  const toldPart = ([name, value]) =>
    `${name === "rested" ? t("resting") : term(name)} ${[value].flat().join(t("wanted.and")) || t("wanted.none")}`;
  const toldSide = (/** @type {Seat} */ seat) =>
    t("told", {
      player: players[seat],
      move: Object.entries(wanted[seat] ?? {})
        .map(toldPart)
        .join(t("wanted.parts")),
    });
  return SEATS.filter((seat) => Object.keys(wanted[seat] ?? {}).length)
    .map(toldSide)
    .join(" / ");
}

/** Describes an item of the outbox in words. @type {(item: OutboxItem, players: Record<Seat, string>) => string} */
export function toldItem({ line, label, body }, players) {
  if (body.wanted) return [label, toldWanted(body.wanted, players)].filter(Boolean).join(" · ");
  /** @type {(string | undefined)[]} */
  const lines = line ? [line] : (body.changes?.map(({ amend }) => amend) ?? [""]);
  return lines.every(Boolean) ? lines.map((each) => told(String(each), players)).join(" / ") : (label ?? "");
}
