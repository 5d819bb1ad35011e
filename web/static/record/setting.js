// What the page is told once, as it loads: the match, and its game's notation.

/** @import { ParamJson, RecorderSettingJson } from "#server" */
/** @import { Recording } from "./sketch.js" */
import { embedded } from "../dom.js";

/** @type {RecorderSettingJson} */
export const setting = embedded("setting");

/** @type {{recording: Recording}} */
export const { recording } = await import(`../games/${setting.game}.js`);

export const ui = `/_ui/matches/${setting.id}`;

/** @type {(verb: string) => ParamJson[]} */
export const paramsOf = (verb) => setting.verbs.find(({ name }) => name === verb)?.params ?? [];

/** @type {(verb: string) => boolean} */
export const isAdjustment = (verb) => setting.verbs.some(({ name, adjusts }) => adjusts && name === verb);
