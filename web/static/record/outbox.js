// What has been tapped but not yet acknowledged. It is kept in the browser, and sent in order.
//
// An item keeps its key until the server has judged it, so a retry can never store it twice.
// The first item is sent at the head that the scorer saw; each later one at the head that the
// one before it made. So nothing is ever applied to a table that this device did not see.

import { isInstallable } from "../installed/device.js";
import { askToLast, keep, recall } from "../kept.js";
import { call, newKey } from "../server.js";
import { timed } from "../video/step_times.js";

const PATIENCE_SECONDS = 4;

const keyed = (items) => items.map((item) => ({ ...item, key: newKey(), refusal: null }));
const addsSteps = (item) => ["events", "catch-up"].includes(item?.route);
export const isStale = (item) => item.refusal?.code === "stale-head";

export class Outbox {
  #name;
  #path;
  #sending = false;
  #retry;
  #landed;
  #landedName;
  #takenBack = [];
  /** The head that this device's last acknowledged write made. */
  acknowledged = 0;
  durable = true;

  /** `onAnswer(reached, answer, item)` is called after every attempt. */
  constructor(matchId, onAnswer) {
    this.#name = `outbox:${matchId}`;
    this.#path = `/api/matches/${matchId}`;
    this.onAnswer = onAnswer;
    // The kept table may be older than the last write, if the network went between the two.
    this.#landedName = `landed:${matchId}`;
    this.#landed = recall(this.#landedName, []);
    this.acknowledged = this.#landed.at(-1)?.seen ?? 0;
  }

  // Read afresh each time, so that two tabs share one queue and neither overwrites the other.
  get #state() {
    return recall(this.#name, { head: 0, items: [] });
  }

  #change(change) {
    const state = this.#state;
    change(state);
    this.durable = keep(this.#name, state.items.length ? state : null);
  }

  get items() {
    return this.#state.items;
  }

  /** The head at which the first item is sent. */
  get head() {
    return this.#state.head;
  }

  /** Everything entered that the table at `head` does not show, acknowledged or not. */
  since(head) {
    this.forgetLanded(head);
    return [...this.#landed.map((landed) => landed.item), ...this.items];
  }

  /** Those that the table at `head` shows. */
  forgetLanded(head) {
    const later = this.#landed.filter((landed) => landed.head > head);
    if (later.length < this.#landed.length) this.#keepLanded(later);
  }

  #keepLanded(landed) {
    this.#landed = landed;
    if (isInstallable) keep(this.#landedName, landed.length ? landed : null);
  }

  /** The first item, if the server refused it. Nothing is sent until the scorer decides. */
  get refused() {
    const [first] = this.items;
    return first?.refusal ? first : null;
  }

  /** Each item is {route, body}, with its sheet `line` or a `label`, and perhaps a `head` of its own. */
  add(items, seenHead) {
    this.#takenBack = [];
    this.#append(items, seenHead);
  }

  #append(items, seenHead) {
    askToLast();
    this.#change((state) => {
      if (!state.items.length) state.head = Math.max(seenHead, this.acknowledged);
      state.items.push(...keyed(items));
    });
    this.send();
  }

  /** Puts items ahead of the refused one. It is tried again after them, unless it was meant for another table. */
  addFirst(items, seenHead) {
    this.#change((state) => {
      if (!isStale(state.items[0])) state.items[0].refusal = null;
      state.head = seenHead;
      state.items.unshift(...keyed(items));
    });
    this.send();
  }

  /** Takes back the newest tap's lines. The first item may already be stored, so it cannot be taken back. */
  takeBack() {
    const from = this.items.findLastIndex((item) => !item.body.joined);
    if (from < 1 || !addsSteps(this.items[from])) return false;
    this.#change((state) => this.#takenBack.push(state.items.splice(from)));
    return true;
  }

  get #endsInUnsentUndo() {
    return this.items.slice(1).at(-1)?.route === "undo";
  }

  get canBringBack() {
    return this.#endsInUnsentUndo || this.#takenBack.length > 0;
  }

  /** Reverses an undo that the server has not heard of. */
  bringBack(seenHead) {
    if (this.#endsInUnsentUndo) this.#change((state) => state.items.pop());
    else this.#append(this.#takenBack.pop(), seenHead);
  }

  /** Queues an undo. If that is of a waiting line which is then refused, the two cancel out. */
  addUndo(item, seenHead) {
    const last = this.items.at(-1);
    this.#append([{ ...item, undoes: addsSteps(last) ? last.key : null }], seenHead);
  }

  /**
   * Puts other items, or none, in place of the refused one and of `more` behind it.
   * With `seenHead`, the scorer has agreed to go on from that table.
   */
  resolve(refusal, items, { seenHead, more = 0 } = {}) {
    this.#change((state) => {
      if (state.items[0]?.refusal?.id !== refusal.id) return; // Another tab has settled it.
      state.head = seenHead ?? state.head;
      const { at = null } = state.items[0].body; // Its time in a video.
      state.items.splice(0, 1 + more, ...keyed(items.map((item) => timed(item, at))));
      if (!items.length) delete state.items[0]?.body.joined;
    });
    this.send();
  }

  #settle(state, answer, head) {
    const [item, next] = state.items;
    if (answer.ok) {
      state.items.shift();
      state.head = head;
    } else if (next?.undoes === item.key && answer.status < 500) {
      state.items.splice(0, 2);
    } else {
      item.refusal ??= { ...answer.body, id: newKey() };
    }
  }

  async send() {
    clearTimeout(this.#retry);
    const { head, items } = this.#state;
    const [item] = items;
    if (this.#sending || !item || item.refusal) return;
    this.#sending = true;
    const body = { ...item.body, key: item.key, head: item.head ?? head, confirm: item.confirm ?? "" };
    const query = item.route === "events" && items.length === 1 ? { include: "recorder" } : {};
    const answer = await call(`${this.#path}/${item.route}`, body, { query, seconds: PATIENCE_SECONDS });
    this.#sending = false;
    const reached = answer.retryMs === null;
    // A note is taken at any head, so its answer says nothing of what this device has seen.
    const seen = /^\s*[#＃]/.test(item.line ?? "") && answer.body.head !== body.head + 1 ? body.head : answer.body.head;
    if (reached) this.#change((state) => state.items[0]?.key === item.key && this.#settle(state, answer, seen));
    if (answer.ok) {
      this.acknowledged = seen;
      this.#keepLanded([...this.#landed, { item, head: answer.body.head, seen }]);
    }
    this.onAnswer(reached, answer, item);
    if (reached) this.send();
    else this.#retry = setTimeout(() => this.send(), answer.retryMs);
  }
}
