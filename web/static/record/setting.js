// What the page is told once, as it loads: the match, and its game's notation.

/** @import { Vocabulary } from "../defining/recipes.js" */
/** @import { Recording } from "./sketch.js" */
import { embedded } from "../dom.js";

/**
 * @typedef {{slot: string, kind: string, words: string[], unseen: boolean}} Param
 * @typedef {{name: string, kind: string, count: number}} Listed
 *
 * @typedef {object} Own web/pages/recording.py has the server's side.
 * @property {string} id
 * @property {{name: string, adjusts: boolean, params: Param[]}[]} verbs
 * @property {Record<string, Record<string, string>>} spellings By the word's place in a line.
 * @property {({name: string, owner: string, archetype: string, cards: Listed[]} & Record<string, any>)[]} decks
 * @property {number} size
 * @property {boolean} organiser
 * @property {"A" | "B" | ""} seat That of the player who is signed in.
 * @property {boolean} inTournament
 * @property {string | null} table
 * @property {Record<string, number>} often
 * @property {Record<string, Record<string, number>>} usual
 */

/** @type {Vocabulary & Own} */
export const setting = embedded("setting");

/** @type {{recording: Recording}} */
export const { recording } = await import(`../games/${setting.game}.js`);

export const ui = `/_ui/matches/${setting.id}`;

/** @type {(verb: string) => Param[]} */
export const paramsOf = (verb) => setting.verbs.find(({ name }) => name === verb)?.params ?? [];

/** @type {(verb: string) => boolean} */
export const isAdjustment = (verb) => setting.verbs.some(({ name, adjusts }) => adjusts && name === verb);
