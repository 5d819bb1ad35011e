// With no server, the scorer goes on: a plain palette spells lines, which wait unchecked.

import { otherSeat } from "../board.js";
import { lengthClass, searchCards } from "../cards.js";
import { fill, h } from "../dom.js";
import { quoted } from "../seating.js";
import { describeStep } from "../steps.js";
import { t, term, verbName } from "../words.js";
import { action, seatTabs } from "./buttons.js";
import { byReading, couldHold } from "./cells.js";
import { askWhoIsFirst } from "./details.js";
import { pick, send, session, setting, unshown } from "./session.js";

const NUMBERS = {
  boost: ["+1", "+2", "+3", "+4", "-1", "-2", "-3"],
  other: Array.from({ length: 20 }, (_, number) => String(number)),
};

/** The waiting items, without those that a waiting undo takes back. */
function standing() {
  const items = unshown();
  return items.filter((item) => !items.some((other) => other.undoes === item.key));
}

/** The header line that is waiting to say who goes first. */
const waitingFirst = () =>
  unshown()
    .findLast((item) => item.label?.startsWith("first: "))
    ?.label.at(-1);

/** Whose turn it must be, by the ends that are waiting. */
export function likelySeat() {
  const lastEnd = standing().findLast((item) => /^[AB] end\b/.test(item.line ?? ""));
  return lastEnd ? otherSeat(lastEnd.line[0]) : (waitingFirst() ?? (session.desk.acting || "A"));
}

/** The cards that could fill a place in a line, the likeliest first. */
function cardChoices(owner, param) {
  const { desk, cards } = session;
  const queued = standing()
    .filter((item) => item.line?.[0] === owner)
    .map((item) => item.line)
    .join("\n");
  const isAbout = (card) =>
    desk.board[owner].play.some((piece) => piece.card === card.key) || queued.includes(` ${card.name}`);
  const listed = couldHold(owner);
  const fits = (card) =>
    param.kind
      ? card.kind === param.kind
      : param.slot.endsWith("IN_PLAY")
        ? Object.keys(card.stats).length
        : card.kind !== setting.leader;
  const rank = (card) => (isAbout(card) === (param.slot !== "IN_HAND") ? 0 : 1) + (listed.includes(card.key) ? 0 : 2);
  return byReading(Object.keys(cards))
    .map((key) => cards[key])
    .filter(fits)
    .sort((a, b) => rank(a) - rank(b));
}

function valuesFor(seat, verb, param, typed) {
  if (param.slot === "NUMBER") return NUMBERS[verb.name] ?? NUMBERS.other;
  if (param.slot === "WORD") return [];
  const { board, labels } = session.desk;
  const owner = param.slot === "ENEMY_IN_PLAY" ? otherSeat(seat) : seat;
  const found = searchCards(cardChoices(owner, param), typed).map((card) => card.label);
  const inPlay = param.slot.endsWith("IN_PLAY") ? board[owner].play.map(({ id }) => labels[id]) : [];
  return typed ? found : [...(param.unseen ? ["?"] : []), ...inPlay.filter((label) => /#\d+$/.test(label)), ...found];
}

const cell = (label, value, onclick) =>
  action(label, onclick, { class: ["cell", lengthClass(label)], "data-palette": value });
const spelt = (seat, verb, args) =>
  `${seat} ${verb.name} ${args.join(" > ")}`.trim() + (verb.name === "skip" ? " !" : "");
const goOn = (seat, verb, args) =>
  args.length === verb.params.length ? send(spelt(seat, verb, args)) : pick({ draft: { seat, verb, args } });

function drawArgument({ seat, verb, args = [], held = [] }) {
  const param = verb.params[args.length];
  const give = (value) =>
    param.slot === "CARD_LIST"
      ? pick({ draft: { seat, verb, held: [...held, value] } })
      : goOn(seat, verb, [...args, value]);
  const choices = h(".cells.wide");
  const oninput = () =>
    fill(
      choices,
      param.words.map((word) => cell(term(word), word, () => give(word))),
      valuesFor(seat, verb, param, other.value.trim()).map((value) => cell(value, value, () => give(value))),
    );
  const other = h("input", {
    "aria-label": t("palette-other"),
    placeholder: t("palette-other"),
    autocomplete: "off",
    oninput,
  });
  const onsubmit = (event) => {
    event.preventDefault();
    const text = other.value.trim();
    if (text) give(/[,>!]/.test(text) ? quoted(text) : text);
    else if (held.length) goOn(seat, verb, [held.join(", ")]);
  };
  oninput();
  const cancel = action("✕", () => pick(), { "aria-label": t("cancel"), class: ["closer"] });
  return [
    h("p.question", h("code", spelt(seat, verb, [...args, `${held.join(", ")}…`]))),
    h("form.menu-title", { onsubmit }, other, h("button", t("palette-done")), cancel),
    choices,
  ];
}

export function drawPalette() {
  const { draft = {}, whoIsFirst } = session.picked;
  if (whoIsFirst || !(session.desk.first || waitingFirst())) return askWhoIsFirst();
  if (draft.verb) return drawArgument(draft);
  const { seat = likelySeat() } = draft;
  return [
    seatTabs(seat, (each) => pick({ draft: { seat: each } })),
    h(
      ".cells.wide",
      setting.verbs.map((verb) => cell(verbName(verb.name), verb.name, () => goOn(seat, verb, []))),
    ),
  ];
}

/** The turn still ends from the same corner. */
export function drawBlindOnward() {
  const seat = likelySeat();
  const canPlay = session.desk.first || waitingFirst();
  return canPlay && action([`${seat} `, verbName("end")], () => send(`${seat} end`), { class: ["primary"] });
}

export function drawQueue() {
  const { last } = session.desk;
  const stands = standing().map((item) => item.key);
  const entry = (item) => h("li", h(stands.includes(item.key) ? "span" : "s", item.line ?? item.label));
  return [
    h("p.latest", h("span.tag.good", t("latest-step")), " ", last ? describeStep(last) : t("set-up")),
    h("ol.queued", { tabindex: 0 }, unshown().map(entry)),
  ];
}
