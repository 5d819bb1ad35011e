// The recorder's state: the desk that the server last sent, what is on its way, and what is picked.

import { forgetTable, isInstallable, keepTable } from "../installed/device.js";
import { keep, recall } from "../kept.js";
import { call } from "../server.js";
import { timed } from "../video/step_times.js";
import { t } from "../words.js";
import { lineOf, toldItem } from "./notation.js";
import { Outbox } from "./outbox.js";
import { recording, setting, ui } from "./setting.js";
import { linesToward, sketched, standing } from "./sketched_state.js";
import { shifted } from "./slips.js";

const POLL_MS = 1000;
const ALONE_POLL_MS = 3000; // Until another device is seen to record this match.
const PATIENCE_SECONDS = 4;

export { recording, setting, ui };

/** The desk and the cards as the server last sent them. While it is away, the session's are a sketch. */
const stored = { desk: null, cards: {} };

export const session = {
  desk: null,
  cards: {},
  /** Why the server is of no use just now, if it is not. */
  trouble: null,
  /** Whether the last change to the table was another device's. */
  overtaken: false,
  /** What this device has just undone or redone, in words. */
  reversed: null,
  /** What the scorer has picked so far: a piece, an attack's verb, an effect that wants a target. */
  picked: {},
  /** The offers tapped since this desk came. They show as pending, and cannot be tapped again. */
  tapped: new Set(),
  /** The sketch's guesses at questions, which the scorer has closed. */
  closed: new Set(),
};

const listeners = [];
export const onChange = (listener) => listeners.push(listener);

let wasBlind = false;

export function redraw() {
  if (isBlind()) session.tapped.clear();
  else if (wasBlind) session.picked = {}; // The sketch's cards have other ids than the server's.
  wasBlind = isBlind();
  Object.assign(session, wasBlind ? sketched(stored, unshown(), session.closed) : stored);
  if (session.desk || session.trouble) listeners.forEach((listener) => listener());
}

export const outbox = new Outbox(setting.id, async (reached, answer, item) => {
  session.trouble = reached ? null : answer;
  session.reversed = answer.body.change ? t(`${item.route}-named`, answer.body) : (answer.ok && item.told) || null;
  if (!answer.ok) session.tapped.clear();
  if (reached && (!outbox.items.length || outbox.refused)) await refresh(answer.body.recorder && { ...answer, ...answer.body.recorder });
  redraw();
});

/** What has been entered here, and is not yet on the table that this page has. */
export const unshown = () => outbox.since(stored.desk.head);

/** Whether a sketch stands in for the table. It stays until its lines are in. */
export const isBlind = () =>
  Boolean(stored.desk) && (Boolean(session.trouble) || (!outbox.refused && unshown().some((item) => item.unchecked)));

/** A catch-up from the table on the screen, as sheet lines that need no server. */
export const linesFor = (wanted) => linesToward(stored, unshown(), wanted);

export function pick(picked = {}) {
  session.picked = picked;
  redraw();
}

/** What an offer would be, were it lawful. */
export const moveOf = (seat, verb, ...on) => ({ seat, verb, on, line: lineOf({ seat, verb, on }, session.cards, session.desk) });

/** A sheet line, a move, or a line that `defines` a card, as an item for the outbox. */
export function itemFor(entry) {
  const { line = entry, action, seat, verb, on, defines } = entry;
  const forSketch = { move: verb && { seat, verb, on }, gives: 1e6 + Math.floor(Math.random() * 1e12), defines };
  return { route: "events", body: action ? { action } : { line }, line, ...forSketch };
}

/** While a line is held up, the table is the one that it met. So what is tapped there goes before it. */
const goesFirst = () => outbox.refused && !isBlind();

// A dialog hides the table. What is sent from it was meant for the table as it was before that.
let headBehindDialog = null;
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => document.querySelector("dialog") || (headBehindDialog = null), { capture: true });
}

export function submit(...given) {
  const items = given.map((item) => ({ ...timed(item), unchecked: isBlind() }));
  const seenHead = headBehindDialog ?? session.desk.head;
  if (goesFirst()) outbox.addFirst(items, seenHead);
  else outbox.add(items, seenHead);
  session.overtaken = false;
  pick();
}

export const sendTyped = (line) => submit({ ...itemFor(line), typed: true });

/** They come from one tap, so one undo takes them all back. */
export const send = (...entries) =>
  submit(...entries.map(itemFor).map((item, at) => (at ? { ...item, body: { ...item.body, joined: true } } : item)));

/** Sends what was tapped on the table, unless that same tap is still on its way. */
export function tap(...entries) {
  const line = entries.at(-1).line ?? entries.at(-1);
  if (session.tapped.has(line)) return;
  session.tapped.add(line);
  send(...entries);
}

export const amendment = (...lines) => ({
  route: "corrections",
  body: { changes: lines.map((amend) => ({ amend })) },
  label: lines.join(" / "),
});

const OWN = { last: "change" };

/** Takes back what ended the match, whoever entered it. */
export const reopen = () => submit({ route: "undo", body: {}, label: t("reopen"), reopens: true });

/** This scorer's last change. With none, it is the last line, and the server asks first. */
export function undo() {
  const hasOwn = Boolean(session.desk.undo || unshown().length);
  const waiting = standing(unshown()).taps.at(-1);
  const change = waiting ? toldItem(waiting, session.desk.players) : (session.desk.undo ?? session.desk.last?.caption);
  const item = { route: "undo", body: hasOwn ? OWN : {}, label: t("undone", { change: change ?? "" }) };
  // Before any step, all that there is to take back is who goes first.
  if (!session.desk.canUndo && !hasOwn) return pick({ whoIsFirst: true });
  if (goesFirst()) return submit(item);
  if (outbox.takeBack()) session.tapped.clear();
  else outbox.addUndo({ ...item, unchecked: isBlind() }, session.desk.head);
  session.overtaken = false;
  pick();
}

export function redo() {
  const body = session.desk.redo || unshown().some((item) => item.body.last) ? OWN : {};
  if (!outbox.canBringBack) return submit({ route: "redo", body, label: t("redone") });
  outbox.bringBack(session.desk.head);
  pick();
}

export const offerFor = (seat, verb, ...on) =>
  session.desk.offers.find((offer) => offer.seat === seat && offer.verb === verb && String(offer.on) === String(on));

/** The question that stands in the way of everything else, if one does. */
export const openQuestion = () => session.desk.questions.find((question) => !question.forced);

let tag = null;
let latest = 0;
let askedAt = -Infinity;
let isShared = false;

/** Says whether anything has changed. `given` is a desk that came with a tap's answer. */
async function refresh(given) {
  const number = ++latest;
  askedAt = performance.now();
  const patience = { seconds: PATIENCE_SECONDS };
  let answer = given ?? (await call(`${ui}/recorder`, undefined, { headers: tag ? { "If-None-Match": tag } : {}, ...patience }));
  if (answer.ok && answer.body.cardsVersion !== stored.desk?.cardsVersion) {
    const cards = await call(`${ui}/cards`, undefined, patience);
    if (!cards.ok) answer = cards;
    else if (number === latest) stored.cards = cards.body;
    if (cards.ok && isInstallable) keep(`cards:${setting.id}`, stored.cards);
  }
  if (number !== latest) return false;
  const hadTrouble = Boolean(session.trouble);
  session.trouble = answer.ok || answer.status === 304 ? null : answer;
  if ([401, 403].includes(answer.status)) forgetTable(setting.id);
  else if (session.trouble && !stored.desk && recall(`cards:${setting.id}`)) {
    Object.assign(stored, { desk: recall(`desk:${setting.id}`), cards: recall(`cards:${setting.id}`) });
  }
  if (!answer.ok) return hadTrouble !== Boolean(session.trouble);
  if (isInstallable && !tag) keepTable(setting.id);
  if (isInstallable) keep(`desk:${setting.id}`, answer.body);
  const [before, desk] = [stored.desk, answer.body];
  const onItsWay = outbox.items.length > 0 && !outbox.refused;
  if (before && desk.head !== before.head && desk.head !== outbox.acknowledged && !onItsWay) {
    isShared = true;
    const isShorter = (desk.last?.step ?? 0) < (before.last?.step ?? 0);
    Object.assign(session, { overtaken: isShorter ? "other-device-undid" : "other-device", reversed: null, picked: {} });
    if (document.querySelector("dialog")) headBehindDialog ??= before.head;
    shifted();
  }
  if (before && desk.head < before.head) outbox.acknowledged = 0; // A backup has been restored.
  tag = answer.tag;
  stored.desk = desk;
  outbox.forgetLanded(desk.head);
  if (!isBlind()) Object.assign(session, stored);
  if (!onItsWay) session.tapped.clear();
  return true;
}

export async function follow() {
  const isSending = session.desk && outbox.items.length > 0 && !outbox.refused;
  const isFresh = performance.now() - askedAt < (session.trouble || isShared ? POLL_MS * 0.9 : ALONE_POLL_MS); // Each write fetches the desk too.
  const hasChanged = !isSending && !isFresh && (await refresh());
  setTimeout(follow, POLL_MS);
  if (!session.trouble) outbox.send(); // What a reload, or another tab, left behind.
  if (hasChanged) redraw();
}
