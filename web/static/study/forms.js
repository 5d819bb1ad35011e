// What the server sends for study. web/views/lines.py, study.py and variations.py have its side of these.

/** @import { Card, Seat, Table } from "../board/state.js" */

/**
 * @typedef {object} Move
 * @property {string | null} line Null passes.
 * @property {Seat} seat
 * @property {string} verb
 * @property {(number | string | null)[]} on Pieces by number, cards by key, and words.
 * @property {string} text
 * @property {boolean} supposed
 * @property {number} [loss]
 *
 * @typedef {object} Scene
 * @property {string} line
 * @property {Seat} seat
 * @property {string} verb
 * @property {string} caption
 * @property {string | null} veiled
 * @property {boolean} supposed
 * @property {Table} board
 *
 * @typedef {object} Line
 * @property {number} step
 * @property {Table} start
 * @property {number} [chance]
 * @property {Scene[]} scenes
 * @property {Record<string, Card>} cards
 * @property {string | null} outcome
 * @property {boolean} isLuck
 * @property {Move[]} [moves]
 * @property {Move} [hint]
 *
 * @typedef {object} Mistake
 * @property {number} step
 * @property {number} turn
 * @property {Seat} seat
 * @property {string} grade
 * @property {number} loss
 * @property {number} chance
 * @property {string} title
 * @property {string} reason
 * @property {string} better
 * @property {number} until
 * @property {Move[]} options
 * @property {number} played
 * @property {number} best
 * @property {Line} line
 *
 * @typedef {object} Study
 * @property {number} steps
 * @property {string[]} summary
 * @property {{seat: Seat, step: number, turn: number} | null} wanted
 * @property {Record<Seat, {errors: number, luck: number, accuracy: number, judged: number}>} seats
 * @property {{step: number, title: string, detail: string, error: number | null}[]} moments
 * @property {Mistake[]} errors
 * @property {number} aboutAsGood
 * @property {{step: number, seat: Seat, cause: string, wantsHand: boolean}[]} unjudged
 * @property {Record<Seat, number[]>} partHands
 *
 * @typedef {object} Branch
 * @property {string} id
 * @property {number} version
 * @property {number | null} step
 * @property {string[]} lines
 * @property {string} title
 * @property {string} note
 * @property {boolean} private
 * @property {boolean} void
 * @property {boolean} editable
 * @property {string | null} impossible
 * @property {Line | null} [line] Only a downloaded file has it.
 */

/** @param {number} chance */
export const points = (chance) => Math.round(100 * chance);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
