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
import { isBlind, moveOf, onChange, redraw, unshown } from "./session.js";
import { paramsOf, setting, ui } from "./setting.js";
import { keyUntilStored } from "./sketched_state.js";

/** @typedef {{seat: Seat, verb: string}} Use */

const MOST_SUGGESTED = 4;

/** @param {Use} use */
export const useName = ({ seat, verb }) => t("told", { player: recorderState().players[seat], move: verbName(verb) });

/**
 * The line that defines a card, and the card for a sketch to draw meanwhile.
 * @param {Record<string, any>} given The card as a card file has it. Empty values are left out.
 * @param {OwnCard} [earlier]
 * @returns {{line: string, defines: OwnCard}}
 */
export function definitionOf(given, earlier) {
  const written = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== "" && value !== false));
  const { name, kind, keywords = [], ...rest } = written;
  const { stats: numbers, triggers } = setting.kinds[kind];
  const stats = Object.fromEntries(numbers.map((stat) => [stat, Number(written[stat])]));
  const inLines = (/** @type {string[]} */ keys) => keys.map((key) => `${key} = ${inToml(rest[key])}`);
  const more = inLines(Object.keys(rest).filter((key) => !numbers.includes(key)));
  const script = inLines(triggers.filter((when) => when in rest)).join("\n");
  const parts = [quoted(name), kind, ...Object.values(stats), ...keywords];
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
  const known = { written: { ...written, ...stats }, name, kind, stats, keywords, text: written.text ?? "", script };
  return {
    line: `card: ${[...parts, ...(more.length ? [`{ ${more.join(", ")} }`] : [])].join(", ")}`,
    defines: { ...unknown, ...earlier, ...known, lacksEffect: !script && !written.no_effect },
  };
}

/**
 * The definition of a form's card. What the short form has no field for stays as it was.
 * @type {(fields: HTMLFormElement, earlier?: OwnCard) => {line: string, defines: OwnCard}}
 */
function definition(fields, earlier) {
  const { script: _, effects, ...typed } = /** @type {Record<string, any>} */ (cardIn(fields));
  const cleared = Object.fromEntries(setting.kinds[typed.kind].triggers.map((when) => [when, ""]));
  const given = { ...earlier?.written, ...cleared, ...typed, name: typed.name.trim(), ...JSON.parse(effects) };
  return definitionOf(given, earlier);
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

/** What waits for the outbox to empty. @type {(() => void)[]} */
const waitingForOutbox = [];
onChange(() => {
  if (!waitingForOutbox.length || (!isBlind() && unshown().length)) return;
  for (const next of waitingForOutbox.splice(0)) next();
});

/** Goes on once a definition is among the recorder's cards, or has been given up. @param {() => void} next */
export function whenStored(next) {
  waitingForOutbox.push(next);
  redraw();
}

/** The triggers that the table suggests for a card's new effect, the likeliest first. @param {OwnCard} card */
function likelyTriggers({ key, keywords }) {
  const { cause, board } = recorderState();
  const pieces = [...board.A.play, ...board.B.play].filter(({ card }) => card === key);
  const fights = (/** @type {"attacker" | "defender"} */ role) => pieces.some(({ id }) => id === board.fight?.[role]);
  const asCause = [...keywords.map((keyword) => `on_${keyword}`), board.fight ? "in_battle" : "in_turn", "ability"];
  return [
    ...(cause?.card === key ? asCause : []),
    ...(fights("attacker") ? ["on_attack"] : []),
    ...(fights("defender") ? ["on_attacked"] : []),
  ];
}

/** @param {OwnCard} card */
function openEffect(card) {
  const fields = form(
    () => closeAndSend(definition(fields, card)),
    cardFields(setting, card, true, likelyTriggers(card)),
    h("small", t(setting.organiser ? "change-stays" : "change-waits")),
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
