// Draws the table. What differs between games is in boards/GAME.js, which builds on these parts.

import { cardFace, showCard, showZone } from "./cards.js";
import { fill, h, times } from "./dom.js";
import { short, t, term } from "./words.js";

export const otherSeat = (seat) => (seat === "A" ? "B" : "A");

/** One seat's half of one board, and the parts that a game may draw it from. */
class Side {
  constructor(match, board, before, seat, controls) {
    Object.assign(this, { match, board, seat, controls });
    this.now = board[seat];
    this.before = (before ?? board)[seat];
    this.player = match.players[seat];
  }

  card(key) {
    return this.match.cards[key];
  }

  changed(read) {
    return JSON.stringify(read(this.now)) !== JSON.stringify(read(this.before)) && "changed";
  }

  name() {
    const onTurn = this.board.turn > 0 && this.board.active === this.seat;
    return h(".player", h("span.seat", this.seat), h("bdi", this.player), onTurn && h("span.tag.good", t("on-turn")));
  }

  /** Opens a zone that holds `count` cards, of which `keys` names some. */
  show(zone, count, keys) {
    const cards = (each) => each.filter(Boolean).map((key) => this.card(key));
    const title = t("zone-of", { player: this.player, zone: term(zone) });
    showZone(title, cards(keys), count - cards(keys).length, cards((zone === "hand" && this.now.maybe) || []));
  }

  /** A zone's count. With `keys`, a button that lists the cards known to be there. */
  counter(zone, read, keys = null) {
    const count = read(this.now);
    const onclick = keys && (() => this.show(zone, count, keys));
    return h(
      keys ? "button.counter" : "span.counter",
      { class: [this.changed(read)], "data-zone": zone, "data-focus": `${this.seat} ${zone}`, onclick },
      h("b", String(count)),
      h("small", short(zone)),
    );
  }

  hand() {
    return this.counter("hand", (side) => side.hand, this.now.known);
  }

  /** A replay draws the hand in full: known cards, backs for the rest, and apart, mere maybes. */
  knownHand() {
    const { hand, known, maybe } = this.now;
    if (maybe) {
      const chip = (kind, mark) => (key) => h("span", { class: [kind] }, this.card(key).name, mark);
      const maybes = maybe.length > 0 && [h("small", t("may-hold")), maybe.map(chip("maybe", "?"))];
      const backs = times(hand - known.length, () => h("i"));
      return h(
        "button.hand",
        { "data-focus": `${this.seat} cards in hand`, onclick: () => this.show("hand", hand, known) },
        h("b.unseen", t("zone-of", { player: this.player, zone: term("hand") })),
        known.map(chip("certain")),
        backs,
        maybes,
      );
    }
    const names = this.now.known.map((key) => this.card(key).name);
    return names.length > 0 && h("p.known", `${term("hand")}: ${names.join("、")}`);
  }

  play() {
    const { fight } = this.board;
    const slots = this.now.play.map((piece) => {
      const role = ["attacker", "defender"].find((each) => fight?.[each] === piece.id);
      const changed = this.changed((side) =>
        side.play.filter(({ id }) => id === piece.id).map(({ resting, stats }) => [resting, stats]),
      );
      return h(
        ".slot",
        { class: [changed, role], "data-piece": piece.id },
        (this.controls.piece ?? readable)(this.card(piece.card), piece, this.seat),
        role && h("span.role", t(role)),
      );
    });
    return h(".play", { class: [slots.length > 5 && "crowded", slots.length > 6 && "packed"] }, slots);
  }
}

const readable = (card, piece) =>
  cardFace(card, piece, { "data-focus": `piece ${piece.id}`, onclick: () => showCard(card) });

/**
 * Gives a function that draws a board into `element`, marking what differs from `before`.
 * The recorder passes `controls`, which draw a piece or the tantou with its buttons.
 */
export async function boardFor(element, game) {
  const { drawSide } = await import(`./boards/${game}.js`);
  element.classList.add("board", game);
  return (match, board, { before = null, near = "A", controls = {} } = {}) => {
    const halves = [otherSeat(near), near].map((seat) =>
      h(
        ".side",
        { class: [seat === near ? "near" : "far"], "data-seat": seat },
        drawSide(new Side(match, board, before, seat, controls)),
      ),
    );
    const [attack, defence] = board.fight?.sums ?? [];
    const sums = defence && h("p.sums", t("sums", { attack, defence }));
    fill(element, halves[0], h(".middle", sums), halves[1]);
  };
}
