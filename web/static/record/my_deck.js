// Saying what my deck is: a saved one, its cards by tapping them, or only its name.

/** @import { Seat } from "../board/state.js" */
/** @import { DeckChoice } from "./deck_choice.js" */
/** @import { OwnCard } from "./sketch.js" */
import { closeDialog, openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { deckTitle, deckValue, deckValues, quoted, unquoted } from "../seating.js";
import { t } from "../words.js";
import { action, form } from "./buttons.js";
import { byReading, pickCell } from "./cells.js";
import { deckChoiceOf, lastDeckChoice, storeDeckChoice } from "./deck_choice.js";
import { recorderCards } from "./recorder_state.js";
import { redraw } from "./session.js";
import { recording, setting } from "./setting.js";

/** @param {DeckChoice} choice */
export const deckName = (choice) => unquoted(choice.archetype) || (choice.deck ? t("set-up-listed") : "");

/** @type {(seat: Seat, choice: DeckChoice) => void} */
function choose(seat, choice) {
  closeDialog();
  storeDeckChoice(seat, choice);
  redraw();
}

function deckCards() {
  const cards = recorderCards();
  /** @type {OwnCard[]} */
  const sorted = byReading(Object.keys(cards)).map((/** @type {string} */ key) => cards[key]);
  return Object.keys(setting.kinds).flatMap((kind) =>
    sorted.filter((card) => card.kind === kind && kind !== setting.leader),
  );
}

/** Each tap adds a copy, and one more than a deck may hold takes them all out. @param {Seat} seat */
function askCards(seat) {
  const list = deckCards().map((card) => ({ card, count: 0 }));
  const total = () => list.reduce((sum, { count }) => sum + count, 0);
  const listed = () => list.filter(({ count }) => count).map(({ card, count }) => ({ ...card, count }));
  const save = action("", () => choose(seat, { deck: deckValue(listed()) }), { class: ["primary"] });
  const showTotal = () => {
    fill(save, t("set-up-save", { count: total(), size: setting.size }));
    save.disabled = total() < setting.size; // With a short list, the deck would run out early.
  };
  const cells = list.map((entry) => {
    const add = () => {
      entry.count = (entry.count + 1) % (recording.copies + 1);
      Object.assign(cell, { ariaPressed: String(entry.count > 0) }).dataset.copies =
        recording.copies > 1 ? entry.count : "✓";
      showTotal();
    };
    const cell = pickCell(entry.card, add, { "aria-pressed": "false", "data-repeats": true });
    return cell;
  });
  showTotal();
  openDialog(t("set-up-deck"), h(".cells", { class: [setting.game] }, cells), h(".chosen.below", save));
}

/** @param {Seat} seat */
export function askDeck(seat) {
  const last = lastDeckChoice(seat);
  const saved = setting.decks.map((deck) => {
    const leader = deck[setting.leader] ? { [setting.leader]: quoted(deck[setting.leader]) } : {};
    const choice = { ...deckValues(deck), ...leader };
    return action(deckTitle(deck), () => choose(seat, choice));
  });
  const name = h("input", { value: unquoted(deckChoiceOf(seat).archetype), maxlength: 100, autocomplete: "off" });
  const saveName = () => choose(seat, { archetype: name.value.trim() && quoted(name.value.trim()) });
  openDialog(
    t("set-up-deck"),
    h("p.quiet", t("set-up-help")),
    h(
      ".menu",
      last && deckName(last) !== "" && action(t("set-up-last", { name: deckName(last) }), () => choose(seat, last)),
      deckCards().length * recording.copies >= setting.size &&
        action(t("set-up-pick"), () => askCards(seat), { "data-set-up": "pick" }),
      action(t("set-up-none"), () => choose(seat, { deck: "", archetype: "" })),
      saved,
    ),
    form(saveName, h(".search", h("label", t("set-up-name"), name), h("button", t("save")))),
  );
}
