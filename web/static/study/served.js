// What only a server can do. A downloaded file leaves these empty, and so offers none of them.

/** @import { Seat } from "../board/state.js" */
/** @import { Branch } from "./forms.js" */

/**
 * @type {{
 *   tryLine?: (step: number, lines: string[], branch?: Branch) => unknown,
 *   fillInHand?: (seat: Seat, step: number) => unknown,
 *   changeBranch?: (branch: Branch) => unknown,
 * }}
 */
export const served = {};
