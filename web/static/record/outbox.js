// What has been tapped but not yet acknowledged. It is kept in the browser, and sent in order.
//
// An item keeps its key until the server has answered it, so a retry can never store it twice.
// The first item is sent at the head that the scorer saw; each later one at the head that the
// one before it made. So nothing is ever applied to a table that this device did not see.

import { keep, recall } from "../kept.js";
import { call, newKey } from "../server.js";

const RETRY_MS = 1000;
const PATIENCE_SECONDS = 4;

export class Outbox {
  #name;
  #path;
  #sending = false;
  #retry;
  /** The head that this device's last acknowledged write made. */
  acknowledged = 0;
  durable = true;

  /** `onAnswer(reached, answer)` is called after every attempt. */
  constructor(matchId, onAnswer) {
    this.#name = `outbox:${matchId}`;
    this.#path = `/api/matches/${matchId}`;
    this.onAnswer = onAnswer;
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

  /** The first item, if the server refused it. Nothing is sent until the scorer decides. */
  get refused() {
    const [first] = this.items;
    return first?.refusal ? first : null;
  }

  /** Each item is {route, body}, with its sheet `line` or a `label`, and perhaps a `head` of its own. */
  add(items, seenHead) {
    this.#change((state) => {
      if (!state.items.length) state.head = Math.max(seenHead, this.acknowledged);
      state.items.push(...items.map((item) => ({ ...item, key: newKey() })));
    });
    this.send();
  }

  /** Takes back the newest item. The first may already be stored, so it cannot be taken back. */
  takeBack() {
    if (this.items.length < 2 || this.items.at(-1).route !== "events") return false;
    this.#change((state) => state.items.pop());
    return true;
  }

  /** Puts other items, or none, in place of the refused one, and goes on from the table now seen. */
  resolve(items, seenHead) {
    this.#change((state) => {
      if (!state.items[0]?.refusal) return;
      state.head = seenHead;
      state.items.splice(0, 1, ...items.map((item) => ({ ...item, refusal: null, key: newKey() })));
    });
    this.send();
  }

  async send() {
    clearTimeout(this.#retry);
    const { head, items } = this.#state;
    if (this.#sending || !items.length || items[0].refusal) return;
    const { route, body, key, head: ownHead = head } = items[0];
    this.#sending = true;
    const answer = await call(`${this.#path}/${route}`, { ...body, key, head: ownHead }, { seconds: PATIENCE_SECONDS });
    this.#sending = false;
    const reached = answer.status > 0 && answer.status < 500;
    this.#change((state) => {
      if (!reached || state.items[0]?.key !== key) return;
      if (!answer.ok) {
        state.items[0].refusal = { ...answer.body, status: answer.status };
        return;
      }
      state.items.shift();
      state.head = answer.body.head;
    });
    if (answer.ok) this.acknowledged = answer.body.head;
    this.onAnswer(reached, answer);
    if (reached) this.send();
    else this.#retry = setTimeout(() => this.send(), RETRY_MS);
  }
}
