// Finds a card by name or reading, and plays it.

import { searchCards } from "../cards.js";
import { closeDialog, openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { t, term } from "../words.js";
import { action, closeAndSend } from "./buttons.js";
import { byReading, cardCell, oftenFirst } from "./cells.js";
import { openMeeting, useName } from "./new_card.js";
import { moveOf, offerFor, openQuestion, session, setting } from "./session.js";

/** The ways in which a card of this kind could come up now, each {seat, verb}. */
function uses(kind) {
  const { hands, acting, board } = session.desk;
  if (kind === setting.leader) return [];
  if (openQuestion()) return [{ seat: openQuestion().seat, verb: "choose" }];
  const takes = (verb) => [kind, ""].includes(setting.verbs.find(({ name }) => name === verb).params[0].kind);
  const mayAct = (seat) => seat === acting || board.fight;
  return hands.filter(({ seat, verb }) => takes(verb) && mayAct(seat));
}

/** A search over those cards. `draw(cards)` fills `found`. Gives the search field. */
function openSearch(title, keys, found, draw, usesOf = uses) {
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
      action(t("define"), () => openMeeting(search.value.trim(), usesOf)),
    ),
    found,
  );
  return search;
}

export function openFinding() {
  const use = (card, { seat, verb }) => {
    const offer = offerFor(seat, verb, card.key);
    return action(useName({ seat, verb }), () => closeAndSend(moveOf(seat, verb, card.key)), { class: [!offer && "dim"] });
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
    class: [setting.game],
    onclick: ({ target }) => target.closest("[data-line]") && found.isConnected && closeDialog(),
  });
  const draw = (cards) => cards.map((card) => cardCell(seat, verb, card.key));
  openSearch(useName({ seat, verb }), byReading(keys), found, draw, () => [{ seat, verb }]);
}
