// What a board is given: the server's table, with the marks that only a page adds, and its controls.

/** @import { BoardJson, CardJson, EndingJson, PieceJson, SideJson } from "#server" */

/**
 * @typedef {BoardJson["active"]} Seat
 *
 * @typedef {PieceJson & {unknown?: string[]}} Piece
 *   With no server, `unknown` names the figures that are only guesses, which are never drawn. A piece's are its
 *   numbers, `resting`, and `play` if it may have left. A side's are its gauges, `hand`, `deck`, `pile`, and `play` if
 *   it may have other pieces. A table's is `turn`.
 * @typedef {Omit<SideJson, "play"> & {play: Piece[], maybe?: string[], unknown?: string[]}} Side
 *   A side with `maybe`, the cards that its hand may hold, has that hand laid out.
 * @typedef {Omit<BoardJson, Seat> & Record<Seat, Side> & {unknown?: string[]}} Table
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
 * @property {boolean} [isLast] Whether no step follows, so that the match's `ending` is shown, if it has one.
 * @property {EndingJson | null} [ending]
 * @property {string | null} [outcome]
 * @property {{label: string, onTap: () => void} | false} [onward] A button under the ending.
 *
 * @typedef {{onTap: () => void, isChosen: boolean}} Choosable
 *
 * @typedef {object} Controls
 * @property {(piece: Piece, seat: Seat) => Control} piece
 * @property {(seat: Seat) => Control} [leader]
 * @property {(seat: Seat, zone: string) => (card: {key: string}) => HTMLElement} [listed] Beside each card in a zone's list.
 * @property {(seat: Seat, name: string, value: number) => void} [track] Sets a track.
 * @property {(seat: Seat) => Choosable} [emptyPlace] With this, each side has a place for one more card.
 * @property {(seat: Seat, zone: string) => Choosable | undefined} [zone] In place of listing a zone's cards.
 * @property {(seat: Seat) => (() => void) | undefined} [hand] In place of listing a hand that is laid out.
 */

/** @type {Seat[]} */
export const SEATS = ["A", "B"];

/** @type {(seat: Seat) => Seat} */
export const otherSeat = (seat) => (seat === "A" ? "B" : "A");
