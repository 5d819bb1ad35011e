// What only a server can do. A downloaded file leaves these empty, and so offers none of them.

/** @import { MistakeJson, VariationJson } from "#server" */
/** @import { Seat } from "../board/state.js" */

/**
 * @type {{
 *   tryLine?: (step: number, lines: string[], branch?: VariationJson) => unknown,
 *   fillInHand?: (seat: Seat, step: number) => unknown,
 *   changeBranch?: (branch: VariationJson) => unknown,
 *   animationOf?: (mistake: MistakeJson) => (() => unknown) | undefined,
 * }}
 */
export const serverActions = {};
