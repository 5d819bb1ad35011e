// Finds a card by name or reading, or defines one that is not listed, and plays it.

import { cardFields, cardIn } from "../card_form.js";
import { searchCards } from "../cards.js";
import { closeDialog, openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { quoted } from "../seating.js";
import { t, term, verbName } from "../words.js";
import { action } from "./buttons.js";
import { offerFor, openQuestion, send, session, setting } from "./session.js";

const MOST_SHOWN = 30;

/** The ways in which a card of this kind could come up now, each {seat, verb}. */
function uses(kind) {
  const { hands, acting, board } = session.desk;
  if (kind === "tantou") return [];
  if (openQuestion()) return [{ seat: openQuestion().seat, verb: "choose" }];
  const takes = (verb) => [kind, ""].includes(setting.verbs.find(({ name }) => name === verb).params[0].kind);
  return hands.filter(({ seat, verb }) => takes(verb) && (seat === acting || board.fight));
}

const useName = ({ seat, verb }) => `${seat} ${verbName(verb)}`;

function define(name) {
  const buttons = h(".actions");
  const drawButtons = () =>
    fill(buttons, uses(cardIn(form).kind).map((use) => h("button.primary", { value: `${use.seat} ${use.verb}` }, useName(use))), h("button", t("define-only")));
  const onsubmit = (event) => {
    event.preventDefault();
    const card = cardIn(form);
    const text = card.text ? [`{ text = ${quoted(card.text)} }`] : [];
    const parts = [quoted(card.name), card.kind, ...setting.kinds[card.kind].stats.map((stat) => card[stat]), ...card.keywords, ...text];
    closeDialog();
    send(`card: ${parts.join(", ")}`, ...(event.submitter.value ? [`${event.submitter.value} ${quoted(card.name)}/${card.kind}`] : []));
  };
  const form = h("form.stack", { onsubmit, onchange: ({ target }) => target.name === "kind" && drawButtons() }, cardFields(setting.kinds, { name }, true), buttons);
  drawButtons();
  openDialog(t("card-new"), form);
  form.querySelector(name ? "input[type=number]" : "input")?.focus();
}

export function openFinding() {
  const found = h(".found");
  const use = (card, { seat, verb }) => {
    const offer = offerFor(seat, verb, card.key);
    const onclick = () => {
      closeDialog();
      send(offer ?? `${seat} ${verb} ${card.label}`);
    };
    return action(useName({ seat, verb }), onclick, { class: [!offer && "dim"] });
  };
  const entry = (card) => h("div", h("span", h("b", card.name), " ", h("small", term(card.kind))), uses(card.kind).map((each) => use(card, each)));
  const playable = Object.values(session.cards).filter((card) => card.kind !== "tantou");
  const draw = () => fill(found, searchCards(playable, search.value).slice(0, MOST_SHOWN).map(entry));
  const search = h("input", { type: "search", autofocus: true, "aria-label": t("find-hint"), placeholder: t("find-hint"), oninput: draw });
  draw();
  openDialog(t("find-title"), search, action(t("define"), () => define(search.value.trim())), found);
}
