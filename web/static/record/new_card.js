// A card that the catalogue lacks: one short form defines it and plays it. Its effect can wait.

/** @import { Seat } from "../board/state.js" */
/** @import { OwnCard } from "./sketch.js" */
import { cardFields, cardIn } from "../card_form.js";
import { fold, searchCards, showCard } from "../cards.js";
import { inToml } from "../defining/effect_menus.js";
import { photoButtons } from "../defining/photo_buttons.js";
import { closeDialog, openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { quoted } from "../seating.js";
import { t, verbName } from "../words.js";
import { action, closeAndSend, form } from "./buttons.js";
import { pickCell } from "./cells.js";
import { recorderCards, recorderState } from "./recorder_state.js";
import { moveOf, redraw } from "./session.js";
import { paramsOf, setting, ui } from "./setting.js";
import { keyUntilStored } from "./sketched_state.js";

/** @typedef {{seat: Seat, verb: string}} Use */

const MOST_SUGGESTED = 4;
const KEPT = ["reading", "text_en", "aliases", "invented"]; // The short form has no field for these.

/** @param {Use} use */
export const useName = ({ seat, verb }) => t("told", { player: recorderState().players[seat], move: verbName(verb) });

/**
 * The line that defines a form's card, and the card for a sketch to draw meanwhile.
 * @type {(fields: HTMLFormElement, earlier?: OwnCard) => {line: string, defines: OwnCard}}
 */
function definition(fields, earlier) {
  const typed = /** @type {Record<string, any>} */ (cardIn(fields));
  const { kind, keywords, text, script } = typed;
  const name = typed.name.trim();
  const stats = Object.fromEntries(setting.kinds[kind].stats.map((stat) => [stat, Number(typed[stat])]));
  const kept = Object.entries({ ...earlier?.written, text }).filter(
    ([key, value]) => value && [...KEPT, "text"].includes(key),
  );
  const more = [...kept.map(([key, value]) => `${key} = ${inToml(value)}`), ...script.split("\n").filter(Boolean)];
  const parts = [
    quoted(name),
    kind,
    ...Object.values(stats),
    ...keywords,
    ...(more.length ? [`{ ${more.join(", ")} }`] : []),
  ];
  const unknown = {
    key: keyUntilStored(kind, name),
    label:
      quoted(name) + (Object.values(recorderCards()).some((card) => fold(card.name) === fold(name)) ? `/${kind}` : ""),
    invented: false,
    aliases: [],
    reading: "",
    reading_unverified: false,
    printed: "",
  };
  const written = { ...Object.fromEntries(kept), name, kind, keywords, ...stats, ...JSON.parse(typed.effects) };
  return {
    line: `card: ${parts.join(", ")}`,
    defines: { ...unknown, ...earlier, written, name, kind, stats, keywords, text, script },
  };
}

/**
 * @param {string} name
 * @param {(kind: string) => Use[]} usesOf The ways in which the new card may be played at once.
 */
export function openMeeting(name, usesOf) {
  const [buttons, known] = [h(".pair"), h(".cells", { class: [setting.game] })];
  const typed = () => /** @type {Record<string, any>} */ (cardIn(fields));
  const draw = () => {
    const uses = usesOf(typed().kind);
    const button = (/** @type {Use} */ use, /** @type {number} */ at) =>
      h("button.primary", { value: at }, useName(use));
    fill(buttons, uses.map(button), h("button", t("define-only")));
    // The card may have been met before, and the tray have had no room for it.
    const ofKind = Object.values(recorderCards()).filter(({ kind }) => kind === typed().kind);
    const alike = uses.length === 1 && fold(typed().name) ? searchCards(ofKind, typed().name) : [];
    const play = (/** @type {OwnCard} */ card) =>
      pickCell(card, () => closeAndSend(moveOf(uses[0].seat, uses[0].verb, card.key)));
    fill(known, alike.slice(0, MOST_SUGGESTED).map(play));
  };
  const define = (/** @type {HTMLButtonElement} */ { value }) => {
    const [defining, use] = [definition(fields), value && usesOf(typed().kind)[Number(value)]];
    const { key, label } = defining.defines;
    closeAndSend(defining, ...(use ? [{ ...use, on: [key], line: `${use.seat} ${use.verb} ${label}` }] : []));
  };
  const verbs = Object.keys(setting.kinds).flatMap(usesOf);
  const kind = verbs.length && verbs.every(({ verb }) => verb === verbs[0].verb) ? paramsOf(verbs[0].verb)[0].kind : "";
  const asked = cardFields(setting, { name, ...(kind && { kind, isOfKind: true }) }, true);
  const fields = form(define, asked, buttons, known);
  fields.addEventListener("input", draw);
  draw();
  openDialog(t("card-new"), fields);
}

/**
 * Defines a card without playing it. It is among the recorder's cards once the server has answered.
 * @param {(name: string) => void} onDefined
 * @param {string} [name] What has been typed of its name.
 */
export function openDefining(onDefined, name = "") {
  const define = () => {
    const defining = definition(fields);
    closeAndSend(defining);
    onDefined(defining.defines.name);
  };
  const fields = form(define, cardFields(setting, { name }, true), h("button.primary", t("define")));
  openDialog(t("card-new"), fields);
}

/** @param {OwnCard} card */
function openEffect(card) {
  const fields = form(
    () => closeAndSend(definition(fields, card)),
    cardFields(setting, card, true),
    h("button.primary", t("save")),
  );
  openDialog(card.name, fields);
}

/** A card's whole text, with the means to say more of it. @type {(card: OwnCard, ...more: HTMLElement[]) => void} */
export function openCard(card, ...more) {
  const added = () => {
    closeDialog();
    redraw();
  };
  showCard(
    card,
    more,
    action(t("card-edit"), () => openEffect(card)),
    photoButtons(card, { add: `${ui}/photo` }, added),
  );
}
