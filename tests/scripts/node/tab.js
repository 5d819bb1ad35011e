// One tab of a phone. Its clock moves only when it is told to, and its requests wait to be answered.

import { setImmediate } from "node:timers/promises";
import { Script } from "node:vm";
import FakeTimers from "@sinonjs/fake-timers";
import { find } from "./finding.js";
import { newWindow } from "./window.js";

const TIMERS = ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "requestAnimationFrame"];
let scripts;

export class Tab {
  requests = [];
  /** The address of a page that a link or a script has asked for. */
  goesTo = null;
  #window;
  #clock;
  #unanswered = [];

  /** Gives every tab the site's joined scripts, compiled once. A test can call `importModule` for one of them. */
  learn(source) {
    scripts = new Script(`(async () => { "use strict"; ${source}\nwindow.importModule = $import; })()`, {
      filename: "scripts.js",
    });
  }

  async open(url, html) {
    const kept = { ...this.#window?.localStorage };
    await this.close();
    const window = newWindow(url);
    [this.#window, this.#clock, this.goesTo] = [window, FakeTimers.createClock(Date.now()), null];
    for (const [name, value] of Object.entries(kept)) window.localStorage.setItem(name, value);
    for (const name of TIMERS) window[name] = this.#clock[name];
    window.performance = { now: this.#clock.performance.now, getEntriesByType: () => [] };
    window.fetch = (address, options) => this.#fetch(new URL(address, url).href, options);
    const goTo = (address) => {
      if (!String(address).startsWith("blob:")) this.goesTo = new URL(address, window.location.href).href;
    };
    window.open = goTo;
    Object.assign(window.location, { assign: goTo, replace: goTo, reload: () => goTo("") });
    const { get } = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(window.location), "href");
    Object.defineProperty(window.location, "href", { get, set: goTo });
    window.document.write(html);
    scripts.runInContext(window);
  }

  async close() {
    await this.#window?.happyDOM.close();
    [this.#window, this.#clock, this.requests] = [undefined, undefined, []];
  }

  #fetch(url, { method = "GET", headers = {}, body = null } = {}) {
    return new Promise((resolve, reject) => {
      const number = this.#unanswered.push({ resolve, reject }) - 1;
      this.requests.push({ number, method, url, headers, body });
    });
  }

  /** With no `answer`, the request fails as it would with no network. */
  answer(number, answer) {
    const { resolve, reject } = this.#unanswered[number];
    if (!answer) return reject(new TypeError("Failed to fetch"));
    const { status, headers, text } = answer;
    const json = async () => this.#window.JSON.parse(text);
    resolve({ ok: status < 300, status, headers: new Headers(headers), json, text: async () => text });
  }

  /** Lets the scripts finish what they can, and what falls due in that time. */
  async wait(milliseconds) {
    await setImmediate();
    await this.#clock?.tickAsync(milliseconds);
  }

  /** Calls a function with the elements that the steps find, and a value. */
  evaluate(source, steps, value) {
    return this.#window.eval(source)(find(this.#window.document, steps), value);
  }
}
