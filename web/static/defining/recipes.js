// The effects that menus can build, each as the script that it stands for. docs/cards.md has the vocabulary.

/** @import { VocabularyJson } from "#server" */
import { t, term } from "../words.js";

/**
 * @typedef {Record<string, unknown>} Settings
 * @typedef {{effect: string, settings: Settings, aims?: boolean, numbers?: number[]}} Recipe
 * @typedef {{does: string, target: string, by: number}} Choices
 */

const COUNTS = [1, 2, 3, 4, 5];
const CHANGES = [...COUNTS, -1, -2, -3, -4, -5];
/** @type {Settings} */
const DEFAULTS = { pick: "self", side: "own", until: "turn" };

/** @type {Record<string, Settings>} */
export const TARGETS = {
  self: {},
  "one-own": { pick: "ask" },
  "one-enemy": { pick: "ask", side: "enemy" },
  "all-own": { pick: "all" },
  "all-enemy": { pick: "all", side: "enemy" },
  attacker: { pick: "attacker" },
  defender: { pick: "defender" },
};

/** @type {(vocabulary: VocabularyJson) => Record<string, Recipe>} */
export function recipesOf({ zones: { play, pile }, ownEffects }) {
  /** @type {(effect: string, settings?: Settings, numbers?: number[]) => Recipe} */
  const aimed = (effect, settings = {}, numbers = undefined) => ({ effect, settings, numbers, aims: true });
  /** @type {(from: string, to: string) => Recipe} */
  const fetched = (from, to) => ({ effect: "move", settings: { pick: "ask", from, to } });
  return {
    draw: { effect: "draw", settings: {}, numbers: COUNTS },
    "enemy-draw": { effect: "draw", settings: { side: "enemy" }, numbers: COUNTS },
    bury: { effect: "bury", settings: {}, numbers: COUNTS },
    "enemy-bury": { effect: "bury", settings: { side: "enemy" }, numbers: COUNTS },
    boost: aimed("boost", {}, CHANGES),
    "boost-fight": aimed("boost", { until: "fight" }, CHANGES),
    rest: aimed("rest"),
    ready: aimed("ready"),
    "to-hand": aimed("move", { to: "hand" }),
    "to-pile": aimed("move", { to: pile }),
    "to-deck": aimed("move", { to: "deck" }),
    "pile-to-hand": fetched(pile, "hand"),
    "pile-to-play": fetched(pile, play),
    "deck-to-hand": fetched("deck", "hand"),
    "deck-to-pile": fetched("deck", pile),
    "hand-to-play": fetched("hand", play),
    "hand-to-pile": fetched("hand", pile),
    ...Object.fromEntries(ownEffects.map((effect) => [effect, { effect, settings: {}, numbers: CHANGES }])),
  };
}

/** @type {(recipes: Record<string, Recipe>, choices: Choices) => Settings} */
export function scriptFor(recipes, { does, target, by }) {
  const { effect, settings, aims, numbers } = recipes[does];
  return { [effect]: { ...(aims && TARGETS[target]), ...settings, ...(numbers && { by }) } };
}

/** One form for all the ways to write an effect. @param {Settings} written */
function plain(written) {
  const [[effect, value]] = Object.entries(written);
  const short = typeof value === "number" ? { by: value } : { pick: value };
  const settings = Object.entries(value?.constructor === Object ? value : short);
  return JSON.stringify([effect, settings.filter(([name, each]) => DEFAULTS[name] !== each).sort()]);
}

/**
 * The menus' choices that give an effect, if any do.
 * @type {(recipes: Record<string, Recipe>, written: Settings) => Choices | undefined}
 */
export function choicesFor(recipes, written) {
  const every = Object.entries(recipes).flatMap(([does, { aims, numbers = [1] }]) =>
    (aims ? Object.keys(TARGETS) : ["self"]).flatMap((target) => numbers.map((by) => ({ does, target, by }))),
  );
  return every.find((choices) => plain(scriptFor(recipes, choices)) === plain(written));
}

/** @type {(recipe: Recipe, by: number) => string} */
export const numberIn = ({ numbers }, by) => `${numbers === CHANGES && by > 0 ? "+" : ""}${by}`.replace("-", "−");

/**
 * An effect in words. With no `choices`, its blanks are left open, as a menu shows it.
 * @type {(vocabulary: VocabularyJson, does: string, choices?: Choices) => string}
 */
export function inWords(vocabulary, does, choices) {
  const { zones, strength } = vocabulary;
  return t(`does.${does}`, {
    target: t(`target.${choices?.target ?? "any"}`),
    by: choices ? numberIn(recipesOf(vocabulary)[does], choices.by) : "N",
    stat: term(strength),
    play: term(zones.play),
    pile: term(zones.pile),
  });
}

/**
 * Any effect that can be kept from taps, in words. The menus can build most of them.
 * @type {(vocabulary: VocabularyJson, written: Settings) => string}
 */
export function effectInWords(vocabulary, written) {
  const recipes = recipesOf(vocabulary);
  const choices = choicesFor(recipes, written);
  if (choices) return inWords(vocabulary, choices.does, choices);
  const [[effect, { by, ...settings }]] = /** @type {[string, Record<string, any>][]} */ (Object.entries(written));
  const usual = by && choicesFor(recipes, { [effect]: { ...settings, by: 1 } });
  if (usual) return inWords(vocabulary, usual.does, { ...usual, by });
  if (effect !== "move")
    return t("does.for-enemy", { does: inWords(vocabulary, effect, { does: effect, target: "any", by }) });
  const whose = settings.pick ? (settings.side ?? "own") : "self";
  return t(`does.${whose}-move`, { from: term(settings.from), to: term(settings.to) });
}
