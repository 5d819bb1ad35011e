// The optional part of a match's header as a form: decks, tantou, event and rule options.

import { fill, h } from "./dom.js";
import { call } from "./server.js";
import { t, term } from "./words.js";

/** Text as a sheet quotes it. JSON leaves bare some characters that would end the line. */
export const quoted = (text) =>
  JSON.stringify(text).replace(
    /[\u0085\u2028\u2029]/g,
    (odd) => `\\u${odd.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
export const unquoted = (value = "") => (value.startsWith('"') ? JSON.parse(value) : value);
export const deckValue = (cards) => cards.map(({ name, kind, count }) => `${quoted(name)}/${kind} x${count}`).join(", ");
export const deckTitle = (saved) => [saved.name, saved.owner].filter(Boolean).join(" · ");
export const deckValues = (saved) => ({ deck: deckValue(saved.cards), archetype: quoted(saved.archetype || saved.name) });
const countOf = (cards) => cards.reduce((sum, { count }) => sum + count, 0);
const input = (value, more = {}) => h("input", { value, maxlength: 100, autocomplete: "off", ...more });
const textIn = (field) => (field.value.trim() ? quoted(field.value.trim()) : "");

class SeatFields {
  constructor(setting, seat, header) {
    Object.assign(this, { setting, seat, title: h("span") });
    this.belongTo(unquoted(header[seat]));
    this.decks = new Map();
    this.select = h("select", { onchange: () => this.#chosen() });
    this.pasted = h("textarea", { rows: 4, hidden: true, "aria-label": t("deck-paste") });
    this.tantou = h(
      "select",
      h("option"),
      setting.leaders.map((name) => h("option", name)),
    );
    this.archetype = input("");
    this.size = input("", { type: "number", min: 1, max: 200, inputmode: "numeric", placeholder: setting.size });
    const current = Object.fromEntries(
      ["deck", "size", setting.leader, "archetype"].map((key) => [key, header[`${key} ${seat}`] ?? ""]),
    );
    if (current.deck) this.#add(t("deck-as-is"), current);
    this.#add(t("deck-unknown"), { deck: "" });
    for (const deck of setting.decks) {
      const values = {
        ...deckValues(deck),
        count: countOf(deck.cards),
        [setting.leader]: deck[setting.leader] ?? "",
      };
      this.#add(deckTitle(deck), values);
    }
    this.#add(t("deck-paste"), { deck: "", paste: true });
    this.#show(current);
  }

  belongTo(name) {
    this.player = name || t("player-name", { number: "AB".indexOf(this.seat) + 1 });
    fill(this.title, t("deck-of", this));
  }

  #add(label, values) {
    const option = h("option", label);
    this.decks.set(option, values);
    this.select.append(option);
    return option;
  }

  get #values() {
    return this.decks.get(this.select.selectedOptions[0]);
  }

  #chosen() {
    this.pasted.hidden = !this.#values.paste;
    this.#show(this.#values);
  }

  #show({ [this.setting.leader]: named, ...others }) {
    const values = named === undefined ? others : { ...others, tantou: named };
    const tantou = unquoted(values.tantou);
    // A match may have a tantou of its own, which the catalogue lacks.
    if (![...this.tantou.options].some(({ value }) => value === tantou)) this.tantou.append(h("option", tantou));
    for (const key of ["tantou", "archetype", "size"]) if (key in values) this[key].value = unquoted(values[key]);
    this.size.disabled = Boolean(this.#values.deck || this.#values.paste);
  }

  /** Use header values from elsewhere, such as the player's last match. */
  use(label, values) {
    this.stopUsing();
    this.borrowed = this.#add(label, values);
    this.borrowed.selected = true;
    this.#chosen();
  }

  stopUsing() {
    const wasInUse = this.borrowed?.selected;
    this.borrowed?.remove();
    this.borrowed = null;
    if (!wasInUse) return;
    this.select.selectedIndex = 0;
    this.#show({ tantou: "", archetype: "", size: "" });
  }

  element() {
    return h(
      ".stack",
      h("label", this.title, this.select),
      this.pasted,
      h(
        ".pair",
        this.setting.leaders.length > 0 && h("label", t(`${this.setting.leader}-field`), this.tantou),
        h("label", t("archetype"), this.archetype),
        h("label", t("deck-size"), this.size),
      ),
    );
  }

  /** Throws the problems of a pasted list that names a card wrongly, and queries a short list once. */
  async read() {
    let { deck, count } = this.#values;
    if (this.#values.paste && this.pasted.value.trim()) {
      const { ok, body } = await call("/api/decks/check", { game: this.setting.game, text: this.pasted.value });
      const unread = body.problems.filter((problem) => !ok || problem.line);
      const placed = ({ line, message }) => ({
        message: [`${t("deck-of", this)}:`, line && t("line", { line }), message].filter(Boolean).join(" "),
      });
      if (unread.length) throw unread.map(placed);
      [deck, count] = [deckValue(body.cards), countOf(body.cards)];
      if (body[this.setting.leader]) this.tantou.value = body[this.setting.leader];
    }
    if (deck && count < this.setting.size && deck !== this.queried) {
      this.queried = deck;
      throw [{ message: t("deck-short", { player: this.player, count, size: this.setting.size }) }];
    }
    const values = {
      deck,
      size: deck ? "" : this.size.value,
      ...(this.setting.leader && { [this.setting.leader]: textIn(this.tantou) }),
      archetype: textIn(this.archetype),
    };
    return Object.entries(values).map(([key, value]) => [`${key} ${this.seat}`, value]);
  }
}

/** `header` has the values that the match's sheet has now. */
export function seatingForm(setting, header = {}, options = []) {
  const seats = { A: new SeatFields(setting, "A", header), B: new SeatFields(setting, "B", header) };
  const texts = Object.fromEntries(["event", "round", "table"].map((key) => [key, input(unquoted(header[key]))]));
  const date = input(header.date, { type: "date" });
  const ticks = setting.options.map((option) =>
    h("input", { type: "checkbox", value: option, checked: options.includes(option) }),
  );
  const element = fill(
    h(".stack"),
    Object.values(seats).map((fields) => fields.element()),
    h(
      ".pair",
      h("label", t("date"), date),
      Object.entries(texts).map(([key, field]) => h("label", t(key), field)),
    ),
    ticks.map((tick) => h("label.tick", tick, term(tick.value))),
  );
  return {
    element,
    seats,
    /** The fields that are the same for any game, by their header key. */
    occasion: { date, ...texts },
    options: () => ticks.filter((tick) => tick.checked).map((tick) => tick.value),
    /** [key, value] for each header line; a value may be empty. */
    read: async () => [
      ...(await seats.A.read()),
      ...(await seats.B.read()),
      ["date", date.value],
      ...Object.entries(texts).map(([key, field]) => [key, textIn(field)]),
    ],
  };
}
