// Before play: who I am, what I have brought, and who goes first.

/** @import { Seat } from "../board/state.js" */
import { otherSeat, SEATS } from "../board/state.js";
import { closeDialog, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { quoted, unquoted } from "../seating.js";
import { t, term } from "../words.js";
import { action, named } from "./buttons.js";
import { byReading, pickCell } from "./cells.js";
import { deckChoiceOf, setInHeader, storeDeckChoice } from "./deck_choice.js";
import { askDeck, deckName } from "./my_deck.js";
import { mySeat, sitAt } from "./my_seat.js";
import { recorderCards, recorderState } from "./recorder_state.js";
import { scoreLine } from "./score.js";
import { redraw } from "./session.js";
import { setting } from "./setting.js";

/** @param {Seat} seat */
export function askLeader(seat) {
  const keys = Object.keys(recorderCards()).filter((key) => recorderCards()[key].kind === setting.leader);
  const cell = (/** @type {string} */ key) =>
    pickCell(recorderCards()[key], () => {
      closeDialog();
      storeDeckChoice(seat, { [setting.leader]: quoted(recorderCards()[key].name) });
      redraw();
    });
  openDialog(
    t(`pick-${setting.leader}`, { player: recorderState().players[seat] }),
    h(".cells", { class: [setting.game] }, byReading(keys).map(cell)),
  );
}

/** @param {() => void} onChange */
function myPlace(onChange) {
  const me = mySeat();
  /** @type {(label: unknown, seat?: Seat) => HTMLElement} */
  const choice = (label, seat) => {
    const sit = () => {
      sitAt(seat);
      onChange();
    };
    return action(label, sit, {
      "aria-pressed": String(seat === me),
      "data-me": seat ?? "",
      "data-focus": `me ${seat}`,
    });
  };
  /** @type {(name: string, label: string, value: string, onclick: () => void) => HTMLElement} */
  const part = (name, label, value, onclick) =>
    action([h("small", label), h("b", value || t("set-up-add"))], onclick, { "data-set-up": name });
  /** @type {(seat: Seat, whose: string) => HTMLElement} */
  const leader = (seat, whose) =>
    part(
      whose,
      t(`set-up-${whose}`, { kind: term(setting.leader) }),
      unquoted(deckChoiceOf(seat)[setting.leader]),
      () => askLeader(seat),
    );
  return [
    !setting.seat &&
      h(
        ".set-up.who",
        { role: "group", "aria-label": t("i-am") },
        h("span", t("i-am")),
        SEATS.map((seat) => choice(named(seat), seat)),
        choice(t("i-score")),
      ),
    me &&
      h(
        ".set-up.deck-choice",
        part("deck", t("set-up-deck"), deckName(deckChoiceOf(me)), () => askDeck(me)),
        Boolean(setting.leader) && [leader(me, "mine"), leader(otherSeat(me), "theirs")],
      ),
  ];
}

export function openMySeat() {
  const again = () => {
    redraw();
    openMySeat();
  };
  openDialog(t("my-seat"), myPlace(again));
}

export function askWhoIsFirst() {
  const begin = (/** @type {Seat} */ seat) => () => {
    const me = mySeat();
    if (me) storeDeckChoice(me);
    setInHeader({ first: seat });
  };
  const first = (/** @type {Seat} */ seat) =>
    action(t("first-is", { player: recorderState().players[seat] }), begin(seat), {
      "data-first": seat,
      class: ["primary"],
    });
  return [scoreLine(), myPlace(redraw), h("h2", t("who-first")), h(".choices", SEATS.map(first))];
}
