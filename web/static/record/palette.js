// With no server, the scorer goes on: a plain palette spells lines, which wait unchecked.

import { otherSeat } from "../board.js";
import { h } from "../dom.js";
import { quoted } from "../seating.js";
import { t, term, verbName } from "../words.js";
import { action } from "./buttons.js";
import { outbox, pick, send, session, setting } from "./session.js";

const NUMBERS = { boost: ["+1", "+2", "+3", "+4", "-1", "-2", "-3"], other: Array.from({ length: 20 }, (_, number) => String(number)) };

/** Whose turn it must be, by the ends that are waiting. */
function likelySeat() {
  const lastEnd = outbox.items.findLast((item) => /^[AB] end\b/.test(item.line ?? ""));
  return lastEnd ? otherSeat(lastEnd.line[0]) : session.desk.acting || "A";
}

function cardChoices(seat, param) {
  const { desk, cards } = session;
  const owner = param.slot === "ENEMY_IN_PLAY" ? otherSeat(seat) : seat;
  const queued = outbox.items.map((item) => item.line ?? "").filter((line) => line[0] === owner).join("\n");
  const isAbout = (card) => desk.board[owner].play.some((piece) => piece.card === card.key) || queued.includes(` ${card.name}`);
  const isListed = (card) => desk.hands.some((hand) => hand.seat === owner && hand.cards.includes(card.key));
  const inPlay = param.slot.endsWith("IN_PLAY");
  const fitting = Object.values(cards).filter((card) => (param.kind ? card.kind === param.kind : inPlay ? Object.keys(card.stats).length : card.kind !== "tantou"));
  const rank = (card) => (isAbout(card) === (param.slot !== "IN_HAND") ? 0 : 1) + (isListed(card) ? 0 : 2);
  const copies = inPlay ? desk.board[owner].play.map(({ id }) => desk.labels[id]).filter((label) => /#\d+$/.test(label)) : [];
  return [...copies, ...fitting.sort((a, b) => rank(a) - rank(b)).map((card) => card.label)];
}

export function drawPalette() {
  const { seat = likelySeat(), verb = null, args = [], held = [] } = session.picked.draft ?? {};
  const spelt = (name, parts) => `${seat} ${name} ${parts.join(" > ")}`.trim() + (name === "skip" ? " !" : "");
  const goOn = (next, parts) => (parts.length === next.params.length ? send(spelt(next.name, parts)) : pick({ draft: { seat, verb: next, args: parts } }));
  const seatButton = (each) => action(`${each} ${session.desk.players[each]}`, () => pick({ draft: { seat: each } }), { "aria-pressed": String(each === seat), "data-palette": each });
  const cell = (label, value, onclick) => action(label, onclick, { class: ["cell", label.length > 3 && "long"], "data-palette": value });
  if (!verb) {
    return [h(".pair", seatButton("A"), seatButton("B")), h(".cells.wide", setting.verbs.map((each) => cell(verbName(each.name), each.name, () => goOn(each, []))))];
  }
  const param = verb.params[args.length];
  const isList = param.slot === "CARD_LIST";
  const give = (value) => (isList ? pick({ draft: { seat, verb, held: [...held, value] } }) : goOn(verb, [...args, value]));
  const values = param.slot === "NUMBER" ? (NUMBERS[verb.name] ?? NUMBERS.other) : param.slot === "WORD" ? [] : [...(param.unseen ? ["?"] : []), ...cardChoices(seat, param)];
  const other = h("input", { "aria-label": t("palette-other"), placeholder: t("palette-other"), autocomplete: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    const text = other.value.trim();
    if (text) give(/[,>!]/.test(text) ? quoted(text) : text);
    else if (held.length) goOn(verb, [held.join(", ")]);
  };
  return [
    h(".menu-title", h("code", spelt(verb.name, [...args, `${held.join(", ")}…`])), action("✕", () => pick(), { "aria-label": t("cancel"), class: ["closer"] })),
    h(".cells", param.words.map((word) => cell(term(word), word, () => give(word))), values.map((value) => cell(value, value, () => give(value)))),
    h("form.menu-title", { onsubmit }, other, h("button", t("palette-done"))),
  ];
}

export const drawQueue = () => h("ol.queued", { tabindex: 0 }, outbox.items.map((item) => h("li", item.line ?? item.label)));

/** The match as last seen, and then every waiting line: the way out if the server is gone for good. */
export function saveSheet() {
  const lines = session.desk.sheet.trimEnd().split("\n");
  for (const item of outbox.items) {
    const amends = item.body.changes?.map((change) => change.amend);
    if (amends?.every(Boolean)) {
      const keys = amends.map((line) => line.slice(0, line.indexOf(":") + 1));
      const kept = lines.filter((line) => !keys.some((key) => line.startsWith(key)));
      lines.splice(0, lines.length, kept[0], ...amends, ...kept.slice(1));
    } else {
      lines.push(item.line ?? `# ${t("unsent")} ${item.label} ${item.body.changes ? JSON.stringify(item.body.changes) : ""}`);
    }
  }
  const href = URL.createObjectURL(new Blob([`${lines.join("\n")}\n`], { type: "text/plain" }));
  h("a", { href, download: `${setting.id}.kifuda` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
