// What a board is given: the server's table, with the marks that only a page adds, and its controls.

/** @import { BoardJson, CardJson, PieceJson, SideJson } from "#server" */

/**
 * @typedef {BoardJson["active"]} Seat
 *
 * @typedef {PieceJson & {unchecked?: boolean}} Piece A piece is `unchecked` if it was entered with no server.
 * @typedef {Omit<SideJson, "play"> & {play: Piece[], maybe?: string[]}} Side
 *   A side with `maybe`, the cards that its hand may hold, has that hand laid out.
 * @typedef {Omit<BoardJson, Seat> & Record<Seat, Side>} Table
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
 * @property {Record<string, CardJson>} cards
 * @property {Record<Seat, string>} players
 * @property {Record<string, number>} goals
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
