// The recorder's state: the desk that the server last sent, what is on its way, and what is picked.

import { embedded } from "../dom.js";
import { call } from "../server.js";
import { t } from "../words.js";
import { Outbox } from "./outbox.js";

const POLL_MS = 1000;
const PATIENCE_SECONDS = 4;

export const setting = embedded("setting");
export const { recording } = await import(`../boards/${setting.game}.js`);
export const ui = `/_ui/matches/${setting.id}`;

export const session = {
  desk: null,
  cards: {},
  /** Why the server is of no use just now, if it is not. */
  trouble: null,
  /** When another device's step last changed the table. */
  overtakenAt: -Infinity,
  overtaken: false,
  /** What the scorer has picked so far: a piece, an attack's verb, an effect that wants a target. */
  picked: {},
  /** The offers tapped since this desk came. They show as pending, and cannot be tapped again. */
  tapped: new Set(),
};

const listeners = [];
export const onChange = (listener) => listeners.push(listener);
export const redraw = () => session.desk && listeners.forEach((listener) => listener());

export const outbox = new Outbox(setting.id, async (reached, answer) => {
  session.trouble = reached ? null : answer;
  if (!answer.ok) session.tapped.clear();
  if (reached && (!outbox.items.length || outbox.refused)) await refresh();
  redraw();
});

export function pick(picked = {}) {
  session.picked = picked;
  redraw();
}

/** A sheet line, or an offer from the desk, as an item for the outbox. */
export function itemFor(entry) {
  const line = entry.line ?? entry;
  return { route: "events", body: entry.action ? { action: entry.action } : { line }, line };
}

export function submit(...items) {
  outbox.add(items.map((item) => ({ ...item, unchecked: Boolean(session.trouble) })), session.desk.head);
  session.overtaken = false;
  pick();
}

export const send = (...entries) => submit(...entries.map(itemFor));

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

export function undo() {
  if (outbox.takeBack()) {
    session.tapped.clear();
    redraw();
  } else {
    submit({ route: "undo", body: {}, label: t("undone") });
  }
}

export const offerFor = (seat, verb, ...on) =>
  session.desk.offers.find((offer) => offer.seat === seat && offer.verb === verb && String(offer.on) === String(on));

/** The question that stands in the way of everything else, if one does. */
export const openQuestion = () => session.desk.questions.find((question) => !question.forced);

let tag = null;
let latest = 0;

/** Says whether anything has changed. */
async function refresh() {
  const number = ++latest;
  const patience = { seconds: PATIENCE_SECONDS };
  let answer = await call(`${ui}/desk`, undefined, { headers: tag ? { "If-None-Match": tag } : {}, ...patience });
  if (answer.ok && answer.body.cardsVersion !== session.desk?.cardsVersion) {
    const cards = await call(`${ui}/cards`, undefined, patience);
    if (!cards.ok) answer = cards;
    else if (number === latest) session.cards = cards.body;
  }
  if (number !== latest) return false;
  const hadTrouble = Boolean(session.trouble);
  session.trouble = answer.ok || answer.status === 304 ? null : answer;
  if (!answer.ok) return hadTrouble !== Boolean(session.trouble);
  const [before, desk] = [session.desk, answer.body];
  const onItsWay = outbox.items.length > 0 && !outbox.refused;
  if (before && desk.head !== before.head && desk.head !== outbox.acknowledged && !onItsWay) {
    Object.assign(session, { overtakenAt: performance.now(), overtaken: true, picked: {} });
  }
  tag = answer.tag;
  session.desk = desk;
  if (!onItsWay) session.tapped.clear();
  return true;
}

export async function follow() {
  const isSending = session.desk && outbox.items.length > 0 && !outbox.refused;
  if (!isSending && (await refresh())) redraw();
  if (!session.trouble) outbox.send(); // What a reload, or another tab, left behind.
  setTimeout(follow, POLL_MS);
}
