// The recorder's current state and cards, with their types. While no server answers, both are sketched.

/** @import { RecorderStateJson } from "#server" */
/** @import { OwnCard } from "./sketch.js" */
import { session } from "./session.js";

/** The table, and what may be tapped on it. It is there before anything is drawn. @type {() => RecorderStateJson} */
export const recorderState = () => /** @type {any} */ (session).desk;

/** Every card that could come up, by its key. @type {() => Record<string, OwnCard>} */
export const recorderCards = () => session.cards;
