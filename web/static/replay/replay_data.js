// The match that the replay page is showing, its review and its saved lines, with their types.

/** @import { ReplayDataJson, StudyJson, VariationJson } from "#server" */
import { viewing } from "./viewing.js";

/** Each change to the match replaces the whole object, and tells those who watch "story". @type {() => ReplayDataJson} */
export const replayData = () => viewing.story;

/** The match's review, or null until it has come. @type {() => StudyJson | null} */
export const review = () => viewing.study;

/** The choices that the review has a better line for, or none until it has come. */
export const mistakes = () => review()?.errors ?? [];

/** The match's saved lines and private notes. @type {() => VariationJson[]} */
export const variations = () => viewing.branches;
