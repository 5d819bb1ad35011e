// The offer to keep what was just tapped in as a card's effect, so that it happens by itself from then on.

/** @import { OwnCard } from "./sketch.js" */
/** @import { Settings } from "../defining/recipes.js" */
import { effectInWords } from "../defining/recipes.js";
import { h } from "../dom.js";
import { keep } from "../kept.js";
import { t } from "../words.js";
import { action } from "./buttons.js";
import { definitionOf } from "./new_card.js";
import { recorderCards, recorderState } from "./recorder_state.js";
import { isBlind, itemFor, redraw, send, submit, unshown } from "./session.js";
import { setting } from "./setting.js";

const MOST_TRIGGERS = 3;
let declinedAt = 0; // The head at which the offer was closed.

/** The name under which a browser remembers what a card last did. @param {string} key */
export const habitOf = (key) => `habit:${setting.game}:${key}`;

/** @type {(effects: Settings[]) => string[]} */
const described = (effects) => effects.map((effect) => effectInWords(setting, effect));

/** @type {(card: OwnCard, when: string, effects: Settings[]) => void} */
function keepEffects(card, when, effects) {
  const written = /** @type {Record<string, any>} */ (card.written);
  const sentences = described(effects).map((does) => t("effect-sentence", { when: t(`when.${when}`), does }));
  // A text that someone has copied from the card already says what it does.
  const isOwnText = !written.text || (card.script && written.text.split("\n").every(isFromMenus));
  const text = isOwnText ? [written.text, ...sentences].filter(Boolean).join("\n") : written.text;
  keep(habitOf(card.key), null);
  const line = definitionOf(
    { ...written, no_effect: false, text, [when]: [...(written[when] ?? []), ...effects] },
    card,
  );
  submit({ ...itemFor(line), told: t("keep-done", card) });
}

/** @param {string} sentence */
const isFromMenus = (sentence) =>
  Object.values(setting.kinds).some(({ triggers }) => triggers.some((when) => sentence.startsWith(t(`when.${when}`))));

/** The tray's offer, or null if the table that it was made for is no longer the one on the screen. */
export function keepingBar() {
  const { keeping, head } = recorderState();
  if (!keeping || head === declinedAt || isBlind() || unshown().length) return null;
  const card = recorderCards()[keeping.card];
  const button = (/** @type {[string, Settings[]]} */ [when, effects], /** @type {number} */ at) =>
    action(t(`when.${when}`), () => keepEffects(card, when, effects), {
      class: [at === 0 && "primary"],
      "aria-label": t("keep-when", { when: t(`when.${when}`) }),
      "data-keep": when,
    });
  const decline = () => {
    declinedAt = head;
    redraw();
  };
  return h(
    ".keeping",
    h("p", t("keep-ask", card), " ", h("b", described(keeping.triggers[0][1]).join(" / "))),
    keeping.triggers.slice(0, MOST_TRIGGERS).map(button),
    action("✕", decline, { "aria-label": t("keep-not"), class: ["decline"] }),
  );
}

/** Says that a card has no effect, so that nothing asks for one again. @param {OwnCard} card */
export const noEffectButton = (card) =>
  action(t("no-effect-tag"), () => send(definitionOf({ ...card.written, no_effect: true }, card)), {
    "aria-label": t("no-effect-of", card),
    "data-no-effect": "",
  });
