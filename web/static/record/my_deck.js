// Saying what my deck is: a saved one, its cards by tapping them, or only its name.

/** @import { Seat } from "../board/state.js" */
/** @import { Kit } from "./deck_choice.js" */
/** @import { OwnCard } from "./sketch.js" */
import { closeDialog, openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { deckTitle, deckValue, deckValues, quoted, unquoted } from "../seating.js";
import { t } from "../words.js";
import { action, form } from "./buttons.js";
import { byReading, pickCell } from "./cells.js";
import { bring, kitOf, lastKit } from "./deck_choice.js";
import { redraw, session } from "./session.js";
import { recording, setting } from "./setting.js";

/** @param {Kit} kit */
export const kitName = (kit) => unquoted(kit.archetype) || (kit.deck ? t("kit-listed") : "");

/** @type {(seat: Seat, kit: Kit) => void} */
function choose(seat, kit) {
  closeDialog();
  bring(seat, kit);
  redraw();
}

function deckCards() {
  const cards = /** @type {Record<string, OwnCard>} */ (session.cards);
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
    fill(save, t("kit-save", { count: total(), size: setting.size }));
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
  openDialog(t("kit-deck"), h(".cells", { class: [setting.game] }, cells), h(".chosen.below", save));
}

/** @param {Seat} seat */
export function askDeck(seat) {
  const last = lastKit(seat);
  const saved = setting.decks.map((deck) => {
    const leader = deck[setting.leader] ? { [setting.leader]: quoted(deck[setting.leader]) } : {};
    const kit = { ...deckValues(deck), ...leader };
    return action(deckTitle(deck), () => choose(seat, kit));
  });
  const name = h("input", { value: unquoted(kitOf(seat).archetype), maxlength: 100, autocomplete: "off" });
  const saveName = () => choose(seat, { archetype: name.value.trim() && quoted(name.value.trim()) });
  openDialog(
    t("kit-deck"),
    h("p.quiet", t("kit-help")),
    h(
      ".menu",
      last && kitName(last) !== "" && action(t("kit-last", { name: kitName(last) }), () => choose(seat, last)),
      deckCards().length * recording.copies >= setting.size &&
        action(t("kit-pick"), () => askCards(seat), { "data-kit": "pick" }),
      action(t("kit-none"), () => choose(seat, { deck: "", archetype: "" })),
      saved,
    ),
    form(saveName, h(".search", h("label", t("kit-name"), name), h("button", t("save")))),
  );
}
