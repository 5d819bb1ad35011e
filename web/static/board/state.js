// What a board is given. web/views/json_forms.py has the server's side of these.

/**
 * @typedef {"A" | "B"} Seat
 * @typedef {Record<string, number>} Numbers
 *
 * @typedef {object} Card
 * @property {string} key
 * @property {string} name
 * @property {string} kind
 * @property {Numbers} stats
 * @property {string[]} keywords
 * @property {string} text
 * @property {boolean} invented
 *
 * @typedef {object} Piece
 * @property {number} id
 * @property {string} card
 * @property {boolean} resting
 * @property {boolean} acted
 * @property {Numbers} stats
 * @property {boolean} [unchecked] It was entered with no server.
 * @property {boolean} [supposed] A tried line took it from cards that the record never showed.
 *
 * @typedef {object} Side
 * @property {number} hand
 * @property {number} deck
 * @property {string[]} known
 * @property {string[]} [maybe] Only a replay has it, and then the hand is laid out.
 * @property {string[]} [supposed] Those of `known` that a tried line only supposes.
 * @property {Piece[]} play
 * @property {(string | null)[]} pile
 * @property {string | null} leader
 * @property {Numbers} gauges
 *
 * @typedef {object} Table
 * @property {number} turn
 * @property {Seat} active
 * @property {{seat: Seat, text: string} | null} question
 * @property {{seat: Seat, attacker: number, defender: number | null, sums: string[]} | null} fight
 * @property {Side} A
 * @property {Side} B
 *
 * @typedef {object} Control What a card does in the recorder or a study, in place of showing its text.
 * @property {() => void} onTap
 * @property {string[]} [marks] Classes.
 * @property {Record<string, string | undefined>} [attributes]
 * @property {HTMLElement[]} [buttons] They go under it.
 *
 * @typedef {object} State
 * @property {Table} table
 * @property {Table} [before] The table before the step shown. What differs from it is marked.
 * @property {Record<string, Card>} cards
 * @property {Record<Seat, string>} players
 * @property {Numbers} goals
 * @property {Seat} near
 * @property {Seat} [acting] The side that has room for buttons.
 * @property {Controls} [controls]
 *
 * @typedef {object} Controls
 * @property {(piece: Piece, seat: Seat) => Control} piece
 * @property {(seat: Seat) => Control} [leader]
 * @property {(seat: Seat) => (() => void) | undefined} [hand] In place of listing a hand that is laid out.
 */

/** @type {Seat[]} */
export const SEATS = ["A", "B"];

/** @type {(seat: Seat) => Seat} */
export const otherSeat = (seat) => (seat === "A" ? "B" : "A");
