// Finds a card by name or reading, or defines one that is not listed, and plays it.

import { cardFields, cardIn } from "../card_form.js";
import { searchCards } from "../cards.js";
import { closeDialog, openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { quoted } from "../seating.js";
import { t, term, verbName } from "../words.js";
import { action, closeAndSend, form } from "./buttons.js";
import { byReading, cardCell, oftenFirst } from "./cells.js";
import { likelySeat } from "./palette.js";
import { isBlind, offerFor, openQuestion, session, setting } from "./session.js";

/** The ways in which a card of this kind could come up now, each {seat, verb}. */
function uses(kind) {
  const { hands, acting, board } = session.desk;
  if (kind === setting.leader) return [];
  if (openQuestion() && !isBlind()) return [{ seat: openQuestion().seat, verb: "choose" }];
  const takes = (verb) => [kind, ""].includes(setting.verbs.find(({ name }) => name === verb).params[0].kind);
  const mayAct = (seat) => (isBlind() ? seat === likelySeat() : seat === acting || board.fight);
  return hands.filter(({ seat, verb }) => takes(verb) && mayAct(seat));
}

const useName = ({ seat, verb }) => `${seat} ${verbName(verb)}`;

/** `usesOf(kind)` gives the ways in which the new card may be played at once. */
export function openDefining(name, usesOf = uses) {
  const buttons = h(".pair");
  const useButton = (use) => h("button.primary", { value: `${use.seat} ${use.verb}` }, useName(use));
  const drawButtons = () => fill(buttons, usesOf(cardIn(fields).kind).map(useButton), h("button", t("define-only")));
  const define = ({ value: use }) => {
    const card = cardIn(fields);
    const named = quoted(card.name.trim());
    const text = card.text ? [`{ text = ${quoted(card.text)} }`] : [];
    const parts = [
      named,
      card.kind,
      ...setting.kinds[card.kind].stats.map((stat) => card[stat]),
      ...card.keywords,
      ...text,
    ];
    closeAndSend(`card: ${parts.join(", ")}`, ...(use ? [`${use} ${named}/${card.kind}`] : []));
  };
  const fields = form(define, cardFields(setting.kinds, { name }, true), buttons);
  fields.addEventListener("change", ({ target }) => target.name === "kind" && drawButtons());
  drawButtons();
  openDialog(t("card-new"), fields);
  fields.querySelector(name ? "input[type=number]" : "input")?.focus();
}

/** A search over those cards. `draw(cards)` fills `found`. Gives the search field. */
function openSearch(title, keys, found, draw, usesOf) {
  const cards = keys.filter(Boolean).map((key) => session.cards[key]);
  const oninput = () => {
    const matching = searchCards(cards, search.value);
    fill(found, matching.length ? draw(matching) : h("p.quiet", t("cards-not-found")));
  };
  const search = h("input", { type: "search", "aria-label": t("find-hint"), placeholder: t("find-hint"), oninput });
  oninput();
  openDialog(
    title,
    h(
      ".search",
      search,
      action(t("define"), () => openDefining(search.value.trim(), usesOf)),
    ),
    found,
  );
  return search;
}

export function openFinding() {
  const use = (card, { seat, verb }) => {
    const offer = offerFor(seat, verb, card.key);
    const line = `${seat} ${verb} ${card.label}`;
    return action(useName({ seat, verb }), () => closeAndSend(line), { class: [!offer && !isBlind() && "dim"] });
  };
  const entry = (card) =>
    h(
      "div",
      h("span", h("b", card.name), " ", h("small", term(card.kind))),
      uses(card.kind).map((each) => use(card, each)),
    );
  const playable = Object.keys(session.cards).filter((key) => session.cards[key].kind !== setting.leader);
  openSearch(t("find-title"), oftenFirst(playable), h(".found"), (cards) => cards.map(entry)).focus();
}

/** Every card for one verb, in the order of their readings. It needs no keyboard, so none is raised. */
export function openEveryCard(seat, verb, keys) {
  const found = h(".cells", {
    onclick: ({ target }) => target.closest("[data-line]") && found.isConnected && closeDialog(),
  });
  const draw = (cards) => cards.map((card) => cardCell(seat, verb, card.key));
  openSearch(useName({ seat, verb }), byReading(keys), found, draw, () => [{ seat, verb }]);
}
