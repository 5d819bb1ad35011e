// Which hands a board lays out, when it is shown to others.

/** @import { ReplayViewJson } from "#server" */
/** @import { Seat, Table } from "../board/state.js" */

/** The cards that a replay proves a hand to hold after a step. @type {(replay: ReplayViewJson, seat: Seat, step: number) => string[]} */
export const handAt = (replay, seat, step) => [...replay.hands[seat][step][2]];

/** @type {(replay: ReplayViewJson, seat: Seat) => boolean} */
export const hasHand = (replay, seat) => replay.boards.some((_, step) => handAt(replay, seat, step).length > 0);

/** A table on which only these seats' hands are laid out. @type {(table: Table, seats: Seat[], handOf: (seat: Seat) => string[]) => Table} */
export function withHands(table, seats, handOf) {
  /** @param {Seat} seat */
  const side = (seat) => ({
    ...table[seat],
    ...(seats.includes(seat) ? { known: handOf(seat), maybe: [] } : { known: [], maybe: undefined }),
  });
  return { ...table, A: side("A"), B: side("B") };
}
