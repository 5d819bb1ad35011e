// A line that the server would not take. It is never dropped unless the scorer says so.

import { closeDialog, openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { quoted } from "../seating.js";
import { call, showProblem, showWarning } from "../server.js";
import { describeStep } from "../steps.js";
import { t } from "../words.js";
import { action, form } from "./buttons.js";
import { asStood, lineInput, offeredLines } from "./line_input.js";
import { openMeeting } from "./new_card.js";
import { spelt, toldItem } from "./notation.js";
import { isStale } from "./outbox.js";
import { itemFor, openQuestion, outbox, redraw, session, ui } from "./session.js";
import { saveSheet } from "./sheet.js";
import { shifted } from "./slips.js";

let shown = null;

/** Whether a refused line waits for the scorer. One lone tap does not: closing its dialog cancels it. */
export function isHeldUp() {
  const item = outbox.refused;
  return Boolean(item && (item.unchecked || item.typed || isStale(item) || outbox.items.length > 1));
}

const isAsExpected = ({ expects }) => expects && Object.entries(expects).every(([key, value]) => (session.desk.header[key] ?? "") === value);

/** Opens each new refusal once, and closes one that another tab has settled. */
export function followRefusals() {
  const id = outbox.refused?.refusal.id;
  if (id === shown?.id) return;
  if (shown?.dialog.open) closeDialog();
  shown = null;
  if (!id) return;
  // Another device has recorded the same turns, so the lines behind this one fit as they are.
  if (outbox.refused.refusal.code === "nothing-to-catch-up") return resolve(outbox.refused, []);
  if (isStale(outbox.refused) && outbox.refused.reopens && !session.desk.outcome) return resolve(outbox.refused, []);
  if (isStale(outbox.refused) && outbox.items.every(isAsExpected)) return resolve(outbox.refused, [outbox.refused], { seenHead: session.desk.head });
  openRefusal();
  shifted(); // The scorer's next tap may already be on its way down.
}

function resolve(item, items, options) {
  closeDialog();
  outbox.resolve(
    item.refusal,
    items.map((each) => ({ ...each, unchecked: item.unchecked, typed: item.typed })),
    options,
  );
  redraw();
}

const causes = ({ refusal }) => (refusal.breaches ?? [refusal]).map(({ message }) => showProblem({ message }));

function stoodButton(item) {
  if (!item.refusal.breaches || !item.line) return null;
  const stood = { ...itemFor(asStood(item.line)), move: item.move };
  if (item.body.action) stood.body = { ...item.body, stood: true };
  return action(t("stood"), () => resolve(item, [stood]), { class: ["primary"] });
}

/** What is sent in a cancelled line's place: an undo of the card that the same tap defined, if it did. */
const afterCancelling = (item) =>
  item.body.joined && session.desk.undo && !session.desk.afterUndo
    ? [{ route: "undo", body: { last: "change" }, label: t("undone", { change: session.desk.undo }) }]
    : [];

/** A slip of the finger needs only a yes or a no. */
const slip = (item) => [
  item.refusal.code === "question-open" && openQuestion()
    ? showProblem({ message: t("answer-first", openQuestion()) })
    : causes(item),
  h(
    ".pair",
    stoodButton(item),
    action(t("cancel"), () => resolve(item, afterCancelling(item))),
  ),
];

const isUnconfirmed = (item) => item.refusal.code === "needs-confirming";

/** What the line would do that the scorer may not have meant. */
function unconfirmed(item, waiting) {
  const ofSameTap = [...waiting, { body: {} }].findIndex((each) => !each.body.joined);
  const isCard = item.line?.startsWith("card:");
  return [
    item.refusal.problems.slice(1).map(showWarning),
    h(
      ".pair",
      isCard && ofSameTap > 0 && action(t("use-existing"), () => resolve(item, []), { class: ["primary"] }),
      action(t("go-ahead"), () => resolve(item, [{ ...item, confirm: item.refusal.confirm }])),
      action(t("cancel"), () => resolve(item, [], { more: ofSameTap })),
    ),
  ];
}

/** A queue that was saved as a sheet, and imported meanwhile, must not be stored again. */
async function dropStored(item, least = 1) {
  const asSent = ({ route, line, lines, body }) =>
    route === "undo" ? [{}] : line || lines?.length ? (lines ?? [line]).map((each) => ({ line: each })) : [{ amend: body.changes?.map(({ amend = "" }) => amend) ?? [""] }];
  const parts = outbox.items.map(asSent);
  const { ok, body } = await call(`${ui}/stored`, { head: outbox.head, queue: parts.flat() });
  // A catch-up is several lines of a sheet, and counts as stored only if all of them are.
  let lines = 0;
  const count = parts.filter((part) => (lines += part.length) <= body.count).length;
  if (!ok || count < least || outbox.refused?.refusal.id !== item.refusal.id) return !ok;
  resolve(item, [], { more: count - 1, seenHead: body.isLevel ? body.head : undefined });
  session.reversed = t("already-stored", body);
  redraw();
  return true;
}

/** Discarding one line leaves those behind it just as stale, so each is asked about in its turn. */
function overtaken(item, more) {
  const { head, last } = session.desk;
  const mayBeStored = item.unchecked || more > 0;
  const sendAgain = async () => (mayBeStored && (await dropStored(item))) || resolve(item, [item], { seenHead: head });
  if (mayBeStored) dropStored(item, 1 + more);
  return [
    showProblem({ message: t("behind") }),
    last && h("p", h("span.tag", t("latest-step")), " ", describeStep(last)),
    h(
      ".pair",
      !item.head && action(t(more ? "send-all" : "send-again"), sendAgain),
      action(t("discard"), () => resolve(item, [])),
      more > 0 && action(t("discard-all"), () => resolve(item, [], { more })),
      (more > 0 || item.lines) && action(t("save-sheet"), saveSheet),
    ),
  ];
}

function unknownName(line) {
  const names = line
    .split(/\s+/)
    .slice(2)
    .join(" ")
    .split(/[>,]/)
    .map((part) => part.replace(/[/#!].*/, "").trim().replace(/^"(.*)"$/, "$1"));
  return names.find((name) => !Object.values(session.cards).some((card) => card.name === name)) ?? "";
}

/** A catch-up's own lines fit only from the turn in which it was made. */
const canBeAdjusted = ({ lines, body }) =>
  lines?.length > 0 && Math.max(session.desk.board.turn, 1) + lines.filter((line) => /^[AB] end$/.test(line)).length === body.wanted.turn;

const ofOneTap = (lines) => lines.map(itemFor).map((item, at) => (at ? { ...item, body: { ...item.body, joined: true } } : item));

/** A line that was typed, entered blind, or has others behind it needs the means to mend it. */
function misfit(item) {
  const { line, refusal } = item;
  const discard = action(t("discard"), () => resolve(item, []));
  if (!line)
    return [
      causes(item),
      h(
        ".pair",
        action(t("send-again"), () => resolve(item, [item])),
        canBeAdjusted(item) && action(t("wanted.as-adjustments"), () => resolve(item, ofOneTap(item.lines))),
        discard,
        item.unchecked && action(t("save-sheet"), saveSheet),
      ),
    ];
  // Another line in the field may be meant for this one's place, or be a step that was missed before it.
  const isChanged = () => input.value !== spelt(line);
  const record = h("button", t("send-again"));
  const goFirst = () => (isChanged() ? resolve(item, [itemFor(input.value), item]) : closeDialog());
  const first = action(t("missing-step"), goFirst);
  const { element, input } = lineInput(offeredLines, line, () => {
    fill(record, t(isChanged() ? "send-instead" : "send-again"));
    fill(first, t(isChanged() ? "insert-missing" : "missing-step"));
  });
  input.autofocus = Boolean(item.typed);
  const isUnknown = refusal.code === "unknown-card";
  // What cannot be kept even as an unfit step, such as a line after the end, is kept in words.
  const canBeStep = /^[AB] /i.test(line) && !isUnknown && !session.desk.outcome;
  // The mark keeps such a note private, since the line may name a hand.
  const kept = canBeStep ? `~ ${line}` : `# ${quoted(`~ ${spelt(line).replace(/^~ /, "")}`)}`;
  const buttons = h(
    ".pair",
    stoodButton(item),
    isUnknown && action(t("define-it"), () => openMeeting(unknownName(line), () => []), { class: ["primary"] }),
    record,
    first,
    action(t(canBeStep ? "keep-unfit" : "keep-note"), () => resolve(item, [itemFor(kept)])),
    discard,
    item.unchecked && action(t("save-sheet"), saveSheet),
  );
  const sendMended = () => input.value.trim() && resolve(item, [isChanged() ? itemFor(input.value) : item]);
  return [causes(item), form(sendMended, element, buttons)];
}

export function openRefusal() {
  const [item, ...waiting] = outbox.items;
  const isSlip = !isHeldUp();
  const dialog = openDialog(
    t(isUnconfirmed(item) ? "confirm-title" : item.refusal.breaches ? "breach-title" : "refused-title"),
    h("p", h("strong.told", toldItem(item, session.desk.players))),
    isUnconfirmed(item)
      ? unconfirmed(item, waiting)
      : isStale(item) ? overtaken(item, waiting.length) : isSlip ? slip(item) : misfit(item),
    waiting.length > 0 && [
      h("h3", t("waiting-after")),
      h(
        "ol.queued",
        waiting.map((each) => h("li", toldItem(each, session.desk.players))),
      ),
    ],
  );
  shown = { id: item.refusal.id, dialog };
  dialog.addEventListener("close", () => {
    if (isSlip) outbox.resolve(item.refusal, afterCancelling(item));
    redraw();
  });
}
