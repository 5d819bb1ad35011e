// Before play: who I am, what I have brought, and who goes first.

/** @import { Seat } from "../board/state.js" */
/** @import { OwnCard } from "./sketch.js" */
import { otherSeat, SEATS } from "../board/state.js";
import { closeDialog, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { quoted, unquoted } from "../seating.js";
import { t, term } from "../words.js";
import { action, named } from "./buttons.js";
import { byReading, pickCell } from "./cells.js";
import { bring, kitOf } from "./deck_choice.js";
import { askDeck, kitName } from "./my_deck.js";
import { mySeat, sitAt } from "./my_seat.js";
import { amendment, redraw, session, submit } from "./session.js";
import { setting } from "./setting.js";

/** @type {{cards: Record<string, OwnCard>, desk: {players: Record<Seat, string>}}} */
const now = /** @type {any} */ (session);

/** @param {Seat} seat */
export function askLeader(seat) {
  const keys = Object.keys(now.cards).filter((key) => now.cards[key].kind === setting.leader);
  const cell = (/** @type {string} */ key) =>
    pickCell(now.cards[key], () => {
      closeDialog();
      bring(seat, { [setting.leader]: quoted(now.cards[key].name) });
      redraw();
    });
  openDialog(
    t(`pick-${setting.leader}`, { player: now.desk.players[seat] }),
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
    action([h("small", label), h("b", value || t("kit-add"))], onclick, { "data-kit": name });
  /** @type {(seat: Seat, whose: string) => HTMLElement} */
  const leader = (seat, whose) =>
    part(whose, t(`kit-${whose}`, { kind: term(setting.leader) }), unquoted(kitOf(seat)[setting.leader]), () =>
      askLeader(seat),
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
        ".set-up.kit",
        part("deck", t("kit-deck"), kitName(kitOf(me)), () => askDeck(me)),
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
    if (me) bring(me);
    submit(amendment(`first: ${seat}`));
  };
  const first = (/** @type {Seat} */ seat) =>
    action(t("first-is", { player: now.desk.players[seat] }), begin(seat), { "data-first": seat, class: ["primary"] });
  return [myPlace(redraw), h("h2", t("who-first")), h(".choices", SEATS.map(first))];
}
