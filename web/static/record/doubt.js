// Marks the figures of a table that are not yet known. board/state.js lists them.
//
// Such a figure keeps a value, as a guess from which to offer taps. The board never draws it.

/** @import { CardJson } from "#server" */
/** @import { Piece, Side, Table } from "../board/state.js" */
/** @import { Doubtable } from "../board/unknown.js" */
import { SEATS } from "../board/state.js";
import { isKnown } from "../board/unknown.js";

/** @type {(thing: Doubtable, ...figures: string[]) => void} */
export function doubt(thing, ...figures) {
  thing.unknown = [...new Set([...(thing.unknown ?? []), ...figures])];
}

/** @type {(thing: Doubtable, ...figures: string[]) => void} */
export function trust(thing, ...figures) {
  thing.unknown = thing.unknown?.filter((figure) => !figures.includes(figure));
}

/** @param {Piece} piece */
export function doubtPiece(piece) {
  doubt(piece, "play", "resting", ...Object.keys(piece.stats));
  piece.acted = false; // The board marks only a piece that has surely acted.
}

/** Doubts everything but whose turn it is. @param {Table} table */
export function doubtTable(table) {
  for (const side of SEATS.map((seat) => table[seat])) {
    doubt(side, "hand", "deck", "pile", "play", ...Object.keys(side.gauges));
    side.known = [];
    side.play.forEach(doubtPiece);
  }
}

/** @type {(side: Side) => Record<string, unknown>} */
const ofSide = ({ hand, deck, pile, gauges }) => ({ hand, deck, pile: JSON.stringify(pile), play: true, ...gauges });

/** @type {(piece: Piece) => Record<string, unknown>} */
const ofPiece = ({ resting, stats }) => ({ play: true, resting, ...stats });

/** @type {<T extends Doubtable>(thing: T, other: T, figuresOf: (thing: T) => Record<string, unknown>) => void} */
function doubtDifferences(thing, other, figuresOf) {
  const [ours, theirs] = [figuresOf(thing), figuresOf(other)];
  doubt(thing, ...Object.keys(ours).filter((figure) => ours[figure] !== theirs[figure] || !isKnown(other, figure)));
}

/**
 * Leaves known only what two tables agree on, for when either may be the true one.
 * @type {(table: Table, other: Table) => void}
 */
export function keepAgreed(table, other) {
  doubtDifferences(table, other, ({ turn }) => ({ turn }));
  for (const seat of SEATS) {
    const side = table[seat];
    doubtDifferences(side, other[seat], ofSide);
    side.known = side.known.filter((key) => other[seat].known.includes(key));
    for (const piece of side.play) {
      const twin = other[seat].play.find(({ id }) => id === piece.id);
      if (twin) doubtDifferences(piece, twin, ofPiece);
      else doubt(piece, "play");
      piece.acted &&= twin?.acted ?? true;
    }
  }
}

/**
 * Readies the pieces of the seat whose turn begins, and ends every boost. So those figures are known again.
 * @type {(table: Table, cards: Record<string, CardJson>) => void}
 */
export function refresh(table, cards) {
  for (const seat of SEATS)
    for (const piece of table[seat].play) {
      Object.assign(piece, { acted: false, stats: { ...cards[piece.card].stats } });
      trust(piece, ...Object.keys(piece.stats));
      if (seat === table.active) trust(Object.assign(piece, { resting: false }), "resting");
    }
}
