// A move that a card's text made, in two taps: the card that moved, and where it went.

/** @import { Seat, Side } from "../board/state.js" */
import { isKnown } from "../board/unknown.js";
import { searchCards } from "../cards.js";
import { openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { t, term } from "../words.js";
import { action, closeAndSend } from "./buttons.js";
import { likeliestFirst, pickCell } from "./cells.js";
import { marking } from "./effects.js";
import { openDefining, whenStored } from "./new_card.js";
import { recorderCards, recorderState } from "./recorder_state.js";
import { moveOf } from "./session.js";
import { setting } from "./setting.js";

/**
 * @typedef {{seat: Seat, card: string}} Source The card whose text it was.
 * @typedef {{seat: Seat, zone: string}} Place
 */

const { play, pile } = setting.zones;
const ZONES = [play, pile, "hand", "deck"];

/** @param {Place} place */
const nameOf = ({ seat, zone }) => t("zone-of", { player: recorderState().players[seat], zone: term(zone) });

/**
 * @param {Source} source
 * @param {Place} from
 * @param {string | null} key Null for a card that nobody saw.
 * @param {number} [piece] Its id, if it is in play.
 */
function askWhere(source, from, key, piece) {
  const card = key ? recorderCards()[key] : null;
  const places = ZONES.filter((zone) => zone !== from.zone && (zone !== play || card?.kind === setting.fighter));
  const button = (/** @type {string} */ zone) =>
    action(
      nameOf({ ...from, zone }),
      () => closeAndSend(...marking(source), moveOf(from.seat, "move", piece ?? key, from.zone, zone)),
      { "data-to": zone },
    );
  openDialog(
    t("move-where", { name: card?.name ?? t("move-unseen") }),
    h(".stack", places.map(button)),
    action(t("move-back"), () => openMoving(source), { class: ["plain"] }),
  );
}

/** Asks which card came out of a hand or a deck. @type {(source: Source, from: Place) => void} */
function askWhich(source, from) {
  const cards = recorderCards();
  const keys = Object.keys(cards).filter((key) => cards[key].kind !== setting.leader);
  const likeliest = likeliestFirst(from.seat, keys).map((/** @type {string} */ key) => cards[key]);
  const found = h(".cells", { class: [setting.game] });
  const cell = (/** @type {{key: string}} */ card) => pickCell(card, () => askWhere(source, from, card.key));
  const oninput = () => fill(found, searchCards(likeliest, search.value).map(cell));
  const search = h("input", { type: "search", "aria-label": t("find-hint"), placeholder: t("find-hint"), oninput });
  const defined = (/** @type {string} */ name) =>
    whenStored(() => {
      const card = Object.values(recorderCards()).findLast((each) => each.name === name);
      if (card) askWhere(source, from, card.key);
    });
  oninput();
  const define = action(t("define"), () => openDefining(defined, search.value.trim()));
  openDialog(nameOf(from), h(".search", search, define), found);
}

/** The cards of one zone, each of which can be tapped. @type {(source: Source, from: Place) => HTMLElement | null} */
function zoneRow(source, from) {
  /** @type {Side} */
  const side = recorderState().board[from.seat];
  /** @type {(key: string | null, piece?: number) => HTMLElement} */
  const cell = (key, piece) => {
    const onclick = () => askWhere(source, from, key, piece);
    if (key) return pickCell(recorderCards()[key], onclick);
    return action([h("b", "?"), h("small", t("unseen"))], onclick, { class: ["cell"], "data-card": "?" });
  };
  const hidden = (/** @type {string[]} */ known) => [
    [null, ...new Set(known)].map((key) => cell(key)),
    action(t("move-named"), () => askWhich(source, from), { class: ["cell", "word"], "data-card": "…" }),
  ];
  const cells = {
    [play]: () => side.play.map(({ card, id }) => cell(card, id)),
    [pile]: () => [...new Set(side.pile)].map((key) => cell(key)),
    hand: () => (side.hand === 0 && isKnown(side, "hand") ? [] : hidden(side.known)),
    deck: () => (side.deck === 0 && isKnown(side, "deck") ? [] : hidden([])),
  }[from.zone]();
  const about = { "data-from": `${from.seat} ${from.zone}`, class: [[play, pile].includes(from.zone) && "wide"] };
  return cells.length
    ? h("section", about, h("h3", nameOf(from)), h(".cells", { class: [setting.game] }, cells))
    : null;
}

/** @param {Source} source */
export function openMoving(source) {
  /** @type {Seat[]} */
  const seats = source.seat === "A" ? ["A", "B"] : ["B", "A"];
  const rows = seats.flatMap((seat) => ZONES.map((zone) => zoneRow(source, { seat, zone })));
  openDialog(t("move-title", recorderCards()[source.card]), h(".moving", rows));
}
