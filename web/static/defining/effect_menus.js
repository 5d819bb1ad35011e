// Builds a card's script from menus: when, what, to which card, and how much.

/** @import { VocabularyJson } from "#server" */
/** @import { Choices, Settings } from "./recipes.js" */
import { fill, h, keepingFocus } from "../dom.js";
import { quoted } from "../seating.js";
import { t } from "../words.js";
import { choicesFor, inWords, numberIn, recipesOf, scriptFor, TARGETS } from "./recipes.js";

/**
 * @typedef {object} Row
 * @property {string} when
 * @property {Choices} [choices]
 * @property {Settings} [written] An effect that the menus cannot build. It is kept as it is.
 */

/** Writes a value as inline TOML. @type {(value: unknown) => string} */
export function inToml(value) {
  if (Array.isArray(value)) return `[${value.map(inToml).join(", ")}]`;
  if (typeof value === "string") return quoted(value);
  if (typeof value !== "object" || !value) return String(value);
  return `{ ${Object.entries(value)
    .map(([key, each]) => `${key} = ${inToml(each)}`)
    .join(", ")} }`;
}

export class EffectMenus {
  element = h(".stack.effect-menus");
  #vocabulary;
  #kind;
  #recipes;
  #onChange;
  #likelyTriggers;
  /** @type {Row[]} */
  #rows;

  /**
   * @param {VocabularyJson} vocabulary
   * @param {string} kind
   * @param {Record<string, any>} card As a card file has it.
   * @param {() => void} onChange
   * @param {() => string[]} likelyTriggers A new effect gets the first of these that the card's kind has.
   */
  constructor(vocabulary, kind, card, onChange, likelyTriggers) {
    this.#likelyTriggers = likelyTriggers;
    this.#vocabulary = vocabulary;
    this.#kind = kind;
    this.#recipes = recipesOf(vocabulary);
    this.#onChange = onChange;
    this.#rows = this.#triggers.flatMap((when) =>
      (card[when] ?? []).map((/** @type {Settings} */ written) => ({
        when,
        written,
        choices: choicesFor(this.#recipes, written),
      })),
    );
    this.#draw();
  }

  get #triggers() {
    return this.#vocabulary.kinds[this.#kind].triggers;
  }

  /** The chosen effects, grouped by trigger as in a card file. */
  get effects() {
    const effectsOf = (/** @type {string} */ when) =>
      this.#rows
        .filter((row) => row.when === when)
        .map((row) => (row.choices ? scriptFor(this.#recipes, row.choices) : row.written));
    return Object.fromEntries(
      this.#triggers.filter((when) => effectsOf(when).length).map((when) => [when, effectsOf(when)]),
    );
  }

  /** The card's script, with one `trigger = [effects]` to a line. */
  get script() {
    return Object.entries(this.effects)
      .map(([when, effects]) => `${when} = ${inToml(effects)}`)
      .join("\n");
  }

  /** The card's text, or null if a part of its script has no words. */
  get text() {
    const sentences = this.#rows.map(
      ({ when, choices }) =>
        choices &&
        t("effect-sentence", { when: t(`when.${when}`), does: inWords(this.#vocabulary, choices.does, choices) }),
    );
    return sentences.every(Boolean) ? sentences.join("\n") : null;
  }

  /** A card that is not in play cannot be its own target. @param {string} when */
  #targets(when) {
    const isInPlay = this.#kind === this.#vocabulary.fighter && !this.#vocabulary.pileTriggers.includes(when);
    return Object.keys(TARGETS).filter((target) => isInPlay || target !== "self");
  }

  /** @param {() => unknown} change */
  #change(change) {
    change();
    for (const row of this.#rows) {
      const { when, choices } = row;
      if (!choices) continue;
      const { numbers = [1] } = this.#recipes[choices.does];
      if (!this.#targets(when).includes(choices.target)) choices.target = "one-enemy";
      if (!numbers.includes(choices.by)) [choices.by] = numbers;
    }
    keepingFocus(() => this.#draw());
    this.#onChange();
  }

  /** @type {(row: Row, at: number) => HTMLElement} */
  #row(row, at) {
    /** @type {<T>(name: string, values: T[], chosen: T, label: (value: T) => string, set: (value: T) => unknown) => HTMLElement} */
    const menu = (name, values, chosen, label, set) => {
      const options = values.map((value) => h("option", { selected: value === chosen }, label(value)));
      const onchange = () => this.#change(() => set(values[select.selectedIndex]));
      const select = h("select", { onchange, "data-focus": `effect ${at} ${name}` }, options);
      return h("label", { class: [name] }, t(`effect-${name}`), select);
    };
    const { choices } = row;
    const recipe = choices && this.#recipes[choices.does];
    const remove = () => this.#change(() => this.#rows.splice(at, 1));
    return h(
      ".effect",
      menu(
        "when",
        this.#triggers,
        row.when,
        (when) => t(`when.${when}`),
        (when) => Object.assign(row, { when }),
      ),
      h("button", { type: "button", onclick: remove, "aria-label": t("effect-remove") }, "✕"),
      choices && recipe
        ? [
            menu(
              "does",
              Object.keys(this.#recipes),
              choices.does,
              (does) => inWords(this.#vocabulary, does),
              (does) => Object.assign(choices, { does }),
            ),
            recipe.aims &&
              menu(
                "target",
                this.#targets(row.when),
                choices.target,
                (target) => t(`target.${target}`),
                (target) => Object.assign(choices, { target }),
              ),
            recipe.numbers &&
              menu(
                "by",
                recipe.numbers,
                choices.by,
                (by) => numberIn(recipe, by),
                (by) => Object.assign(choices, { by }),
              ),
          ]
        : h("small.does", t("effect-written")),
    );
  }

  #draw() {
    const add = () => {
      const when = this.#likelyTriggers().find((each) => this.#triggers.includes(each)) ?? this.#triggers[0];
      this.#change(() => this.#rows.push({ when, choices: { does: "draw", target: "self", by: 1 } }));
    };
    fill(
      this.element,
      this.#rows.map((row, at) => this.#row(row, at)),
      this.#triggers.length > 0 && h("button", { type: "button", onclick: add }, t("effect-add")),
    );
  }
}
