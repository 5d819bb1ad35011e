// One seat's half of a board: the parts from which games/GAME.js lays it out.

/** @import { CardJson } from "#server" */
/** @import { Elements, Part } from "./elements.js" */
/** @import { Control, Piece, Seat, Side, State } from "./state.js" */
import { showCard, showZone } from "../cards.js";
import { fill, h, times } from "../dom.js";
import { short, t, term } from "../words.js";
import { arrange } from "./elements.js";
import { cardBack, cardFace, faceOf } from "./face.js";
import { photoOf } from "./photos.js";
import { isKnown, numeral, showUnknownZone } from "./unknown.js";

const MOST_BACKS = 12;

/** @type {(keys: string[], key: string) => number} */
const copies = (keys, key) => keys.filter((each) => each === key).length;

/** What each card's element last showed. @type {WeakMap<Element, string>} */
const painted = new WeakMap();

/**
 * @param {HTMLElement} element
 * @param {ReturnType<typeof faceOf>} face
 * @param {Control} control
 */
function paint(element, { classes, label, content }, { onTap, marks = [], attributes = {} }) {
  const look = `${label} ${classes} ${content[0]?.src}`;
  if (painted.get(element) !== look) fill(element, content);
  painted.set(element, look);
  element.className = [...classes, ...marks].join(" ");
  element.onclick = onTap;
  for (const [name, value] of Object.entries({ "aria-label": label, ...attributes })) {
    if (value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  return element;
}

export class Half {
  #elements;

  /**
   * @param {State} state
   * @param {Seat} seat
   * @param {Elements} elements
   */
  constructor(state, seat, elements) {
    this.#elements = elements;
    this.state = state;
    this.seat = seat;
    this.now = state.table[seat];
    this.before = (state.before ?? state.table)[seat];
    this.isOnTurn = state.table.turn > 0 && state.table.active === seat && !(state.isLast && state.ending);
  }

  /** @type {Elements["get"]} */
  part(name, shown, make) {
    return this.#elements.get(`${this.seat} ${name}`, shown, make);
  }

  /**
   * @param {string} name Its class too.
   * @param {Part[]} parts
   */
  row(name, ...parts) {
    const row = this.part(name, null, () => h(`.${name}`));
    arrange(row, parts);
    return row;
  }

  /** @param {(string | null)[]} keys */
  cards(keys) {
    return keys.map((key) => (key ? this.state.cards[key] : null));
  }

  /** @param {(side: Side) => unknown} read */
  changed(read) {
    return JSON.stringify(read(this.now)) !== JSON.stringify(read(this.before)) && "changed";
  }

  player() {
    const name = this.state.players[this.seat];
    const isSure = isKnown(this.state.table, "turn");
    const tag = () => (isSure ? this.isOnTurn && h("span.tag.good", t("on-turn")) : h("span.tag", t("unknown.turn")));
    return this.part("player", [name, this.isOnTurn, isSure], () =>
      h(".player", h("span.seat"), h("bdi", name), tag()),
    );
  }

  /**
   * A button that lists a zone's cards. `content` is what it looks like.
   * @param {string} selector
   * @param {{zone: string, count: number, keys: (string | null)[], maybe?: string[], isUnknown?: boolean}} listing
   * @param {() => unknown[]} content
   * @param {unknown} [shown] Whatever else that depends on.
   */
  listing(selector, { zone, count, keys, maybe = [], isUnknown = false }, content, shown) {
    const [cards, maybes] = [this.cards(keys).filter(Boolean), this.cards(maybe)];
    const title = t("zone-of", { player: this.state.players[this.seat], zone: term(zone) });
    const photos = [...keys, ...maybe].map((key) => key && photoOf(key));
    const name = `${selector} ${zone}`;
    const element = this.part(name, [title, count, keys, cards, maybes, photos, isUnknown, shown], () =>
      h(`button.${selector}`, { "data-focus": `${this.seat} ${name}` }, content()),
    );
    const control = this.state.controls?.zone?.(this.seat, zone);
    const instead = control?.onTap ?? (zone === "hand" && this.state.controls?.hand?.(this.seat));
    if (control) element.setAttribute("aria-pressed", String(control.isChosen));
    else element.removeAttribute("aria-pressed");
    const lastSeen = () => cards.flatMap((card) => (card ? cardFace("span", card) : []));
    const list = () =>
      isUnknown
        ? showUnknownZone(title, lastSeen())
        : showZone(title, cards, count - cards.length, maybes, this.state.controls?.listed?.(this.seat, zone));
    element.onclick = instead || list;
    return element;
  }

  /**
   * A zone as a heap of cards, with their number on it.
   * @param {"hand" | "deck" | "pile"} place
   * @param {string} [zone] What the game calls it.
   */
  heap(place, zone = place) {
    const countIn = (/** @type {Side} */ side) => (place === "pile" ? side.pile.length : side[place]);
    const [count, changed] = [countIn(this.now), this.changed(countIn)];
    const keys = { hand: this.now.known, deck: [], pile: this.now.pile }[place];
    const isUnknown = !isKnown(this.now, place);
    const top = place === "pile" && !isUnknown && this.cards(keys).at(-1);
    const content = () => [
      h(
        "span.shape",
        { class: [!count && !isUnknown && "bare", changed], "data-place": place, "data-zone": zone },
        top && cardFace("span", top, { "aria-hidden": "true" }),
        numeral(this.now, place, count, zone),
      ),
      h("small", short(zone)),
    ];
    const maybe = place === "hand" ? this.now.maybe : [];
    return this.listing(`heap.of-${place}`, { zone, count, keys, maybe, isUnknown }, content, changed);
  }

  /** Lays a hand out in a replay: the known cards, backs for the rest, and apart from them the cards it may hold. */
  handCards() {
    const { hand, known, maybe, supposed = [] } = this.now;
    if (!maybe) return null;
    const faces = (/** @type {string[]} */ keys, /** @type {string} */ how) =>
      keys.map((key, at) => {
        const isSupposed = copies(keys.slice(at), key) <= copies(supposed, key);
        return cardFace("span", this.state.cards[key], {
          class: ["mini", how, isSupposed && "supposed"],
          "data-key": key,
        });
      });
    const content = () => [
      h("b.unseen", t("zone-of", { player: this.state.players[this.seat], zone: term("hand") })),
      faces(known, "certain"),
      times(Math.min(hand - known.length, MOST_BACKS), cardBack),
      maybe.length > 0 && [h("small", t("may-hold")), faces(maybe, "maybe")],
    ];
    return this.listing("hand", { zone: "hand", count: hand, keys: known, maybe }, content, supposed);
  }

  /** @param {string} kind What the game calls it. */
  leader(kind) {
    const [card] = this.cards([this.now.leader]);
    const control = this.state.controls?.leader?.(this.seat) ?? (card && { onTap: () => showCard(card) });
    if (!control) return null;
    const unknown = { key: "", name: "?", kind, stats: {}, keywords: [], text: "", invented: false };
    const face = faceOf(card ?? unknown);
    face.content[face.content.length - 1] = h("small", term(kind));
    const element = this.part("leader", null, () => h("button", { type: "button" }));
    return paint(element, face, { ...control, marks: ["leader", ...(control.marks ?? [])] });
  }

  /** @param {Piece} piece */
  #slot(piece) {
    const { table, cards, controls } = this.state;
    const card = cards[piece.card];
    const control = controls?.piece(piece, this.seat) ?? { onTap: () => showCard(card) };
    const role = table.fight?.attacker === piece.id ? "attacker" : table.fight?.defender === piece.id && "defender";
    const changed = this.changed(({ play }) =>
      play.filter(({ id }) => id === piece.id).map(({ resting, stats }) => [resting, stats]),
    );
    const slot = this.part(`slot ${piece.id}`, piece.card, () => h("div", { "data-piece": piece.id }));
    const face = this.part(`card ${piece.id}`, piece.card, () => h("button", { type: "button" }));
    slot.className = ["slot", changed, role].filter(Boolean).join(" ");
    const tag = role && this.part(`role ${piece.id}`, role, () => h("span.role", t(role)));
    arrange(slot, [paint(face, faceOf(card, piece), control), tag, ...(control.buttons ?? [])]);
    return slot;
  }

  /** Stands for any cards in play that a table with no server does not know of. */
  #others() {
    if (isKnown(this.now, "play")) return null;
    const label = t("unknown.others", { player: this.state.players[this.seat] });
    return this.part("others", label, () =>
      h(".slot", h("span.card.others", { role: "img", "aria-label": label }, "?")),
    );
  }

  #emptyPlace() {
    const control = this.state.controls?.emptyPlace?.(this.seat);
    if (!control) return this.#others();
    const label = t("catch-up.empty-place", { player: this.state.players[this.seat] });
    const button = this.part("empty", label, () => h("button.empty-place", { "aria-label": label }, "＋"));
    button.onclick = control.onTap;
    button.setAttribute("aria-pressed", String(control.isChosen));
    return this.row("slot", button);
  }

  play() {
    const slots = [...this.now.play.map((piece) => this.#slot(piece)), this.#emptyPlace()].filter(Boolean);
    const row = this.row("play", ...slots);
    row.style.setProperty("--count", String(slots.length));
    return row;
  }
}
