// The tray while a hand's cards are being named.

/** @import { Naming } from "./my_hand.js" */
import { searchCards } from "../cards.js";
import { closeDialog, openDialog } from "../dialog.js";
import { fill, h, keepingFocus } from "../dom.js";
import { t } from "../words.js";
import { action } from "./buttons.js";
import { byReading, likeliestFirst, pickCell } from "./cells.js";
import {
  cardsToTap,
  carryOn,
  copiesIn,
  currentNaming,
  finishNaming,
  handOf,
  sendPicks,
  skipNaming,
  spareCopies,
  tapCard,
} from "./my_hand.js";
import { openMeeting } from "./new_card.js";
import { recorderCards, recorderState } from "./recorder_state.js";
import { recording, setting } from "./setting.js";

const deckKeys = () => Object.keys(recorderCards()).filter((key) => recorderCards()[key].kind !== setting.leader);

/** @param {Naming} naming */
const titleOf = ({ seat, occasion }) => t(`hand-${occasion}`, { player: recorderState().players[seat] });

/** Says how many cards there are still to tap, if that is known. @param {Naming} naming */
function countdown(naming) {
  const count = cardsToTap(naming);
  return count > 0 && count < Infinity && t("hand-to-tap", { count });
}

/** @type {(naming: Naming, key: string, afterTap?: () => void) => HTMLElement} */
function cell(naming, key, afterTap) {
  const picked = copiesIn(naming.picks, key);
  const onTap = () => {
    tapCard(naming, key);
    afterTap?.();
  };
  const element = pickCell(recorderCards()[key], onTap, {
    "aria-pressed": String(picked > 0),
    "data-copies": recording.copies > 1 ? picked : "✓",
    "data-focus": `${afterTap ? "every" : "hand"} ${key}`,
  });
  element.classList.toggle("dim", !picked && spareCopies(naming, key) <= 0);
  return element;
}

/** The cards that the hand could hold. A tap moves none of them. @param {Naming} naming */
function candidates(naming) {
  const keys = deckKeys().filter((key) => spareCopies({ ...naming, picks: [] }, key) > 0);
  return /** @type {string[]} */ (handOf(naming.seat).listed ? byReading(keys) : likeliestFirst(naming.seat, keys));
}

/** Whether a card can be defined without making anyone confirm the result again. @param {Naming} naming */
function mayDefine({ seat, occasion }) {
  const { awaited } = recorderState();
  return occasion !== "last" || setting.organiser || (awaited.length > 0 && !awaited.includes(seat));
}

/** Opens the form for a card that nobody has entered. @type {(naming: Naming, name: string) => void} */
function meet(naming, name) {
  const { seat, occasion } = naming;
  // The form's line goes at the end of the match, where it would fail or come before the draw.
  const isOnlyDefined = occasion === "last" || (occasion === "drawn" && handOf(seat).coming > 0);
  carryOn(naming);
  if (!isOnlyDefined) sendPicks(naming);
  openMeeting(name, () => (isOnlyDefined ? [] : [{ seat, verb: "holds" }]));
}

/** Every card in the order of their readings, with those that the record rules out dimmed. @param {Naming} naming */
function openEveryCard(naming) {
  const [found, left] = [h(".cells", { class: [setting.game] }), h("span", { role: "status" })];
  const cards = byReading(deckKeys()).map((/** @type {string} */ key) => recorderCards()[key]);
  const draw = () => {
    const matching = searchCards(cards, search.value);
    const cells = matching.map((/** @type {{key: string}} */ { key }) => cell(naming, key, () => keepingFocus(draw)));
    fill(found, cells.length ? cells : h("p.quiet", t("cards-not-found")));
    fill(left, countdown(naming));
  };
  const search = h("input", {
    type: "search",
    "aria-label": t("find-hint"),
    placeholder: t("find-hint"),
    oninput: draw,
  });
  const done = () => {
    closeDialog();
    finishNaming(naming);
  };
  draw();
  openDialog(
    titleOf(naming),
    h(".search", search, mayDefine(naming) && action(t("define"), () => meet(naming, search.value.trim()))),
    found,
    h(".chosen.below.hand-left", left, action(t("hand-done"), done, { class: ["primary"] })),
  );
}

/** The line under the title: how many cards to tap, and what is known already. @param {Naming} naming */
function guidance(naming) {
  const { known, last } = handOf(naming.seat);
  const names = known.map((key) => recorderCards()[key].name).join(t("hand-comma"));
  const more = names ? t("hand-known", { names }) : naming.isOffer && t("hand-why");
  const leftOut = last?.drawnAfter && t("hand-but-last", { count: last.drawnAfter });
  return [countdown(naming), leftOut, more].filter(Boolean).join(" ");
}

/** @param {Naming} naming */
function wayOut(naming) {
  if (naming.picks.length)
    return action(t("hand-done"), () => finishNaming(naming), { class: ["primary"], "data-hand": "done" });
  if (naming.isOffer) return action(t("hand-skip"), () => skipNaming(naming), { "data-hand": "skip" });
  return action("✕", () => finishNaming(naming), { "aria-label": t("close"), "data-hand": "close" });
}

/** The tray's content while a hand is being named, or null. */
export function handTray() {
  const naming = currentNaming();
  if (!naming) return null;
  const isNewOffered = recording.meetsCards && !handOf(naming.seat).listed && mayDefine(naming);
  const newCard = [h("b", "＋"), h("small", t("meet"))];
  const cells = h(
    ".cells.hand-cells",
    isNewOffered && action(newCard, () => meet(naming, ""), { class: ["cell", "word"], "data-hand": "new" }),
    candidates(naming).map((key) => cell(naming, key)),
  );
  // Each tap draws the tray afresh, which must not scroll a long list back to its top.
  const scrolled = document.querySelector(".hand-cells")?.scrollTop;
  if (scrolled) queueMicrotask(() => cells.scrollTo(0, scrolled));
  return [
    naming.occasion === "last" && h("h2", recorderState().outcome),
    h(
      ".menu-title.hand-title",
      { "data-occasion": naming.occasion, "data-seat": naming.seat },
      h("p", h("b", titleOf(naming)), h("small", guidance(naming))),
      action(t("every-card"), () => openEveryCard(naming), { "data-hand": "every" }),
      wayOut(naming),
    ),
    cells,
  ];
}
