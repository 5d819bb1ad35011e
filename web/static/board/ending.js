// The end of a match, as a plaque. A game may give some of its ways to win a look of their own.

/** @import { CardJson, HeadingJson } from "#server" */
/** @import { Layout } from "./board.js" */
/** @import { Seat } from "./state.js" */
import { h } from "../dom.js";
import { t, term } from "../words.js";
import { drawn, line, solid } from "./drawing.js";
import { largeName } from "./large_name.js";

/**
 * @typedef {Pick<HeadingJson, "players"> & Partial<Pick<HeadingJson, "ending">> & {cards: Record<string, CardJson>}} Ended
 * @typedef {{emblem: unknown, title: string, words: string}} Look
 * @typedef {(card: CardJson | undefined, turn: number) => Look} DrawEnding
 */

const cup = () =>
  drawn({
    size: [40, 40],
    shapes: [
      line("#c88a06", 2.6, "M11 9H4q0 11 9 12M29 9h7q0 11-9 12"),
      solid("#f2b822", "M10 4h20v11q0 9-8 11v5h6v5H12v-5h6v-5q-8-2-8-11z"),
      solid("#fff3c4", "M20 8l1.8 4 4.2.4-3.2 2.8 1 4.3-3.8-2.3-3.8 2.3 1-4.3-3.2-2.8 4.2-.4z"),
    ],
  });

/** @type {(match: Ended, turn: number, layout: Layout) => HTMLElement} */
export function plaqueOf({ ending, players, cards }, turn, layout) {
  const { winner: seat = "draw", reason = "reported", card = null } = ending ?? {};
  const [winner, how] = [
    players[/** @type {Seat} */ (seat)],
    reason === "reported" ? "" : t("ending.how", { reason: term(reason) }),
  ];
  if (!winner) return h(".plaque.level", h("b.winner", t(`ending.${seat}`)), h("span.plaque-words", how));
  const own = layout.endings?.[reason]?.(cards[card ?? ""], turn);
  const { emblem, title, words } = own ?? { emblem: cup(), title: t("ending.winner"), words: how };
  return h(
    ".plaque",
    { class: [own && reason], "data-seat": seat },
    h("span.emblem", { "aria-hidden": "true" }, emblem),
    h("span.plaque-title", title),
    h("b.winner", largeName(winner)),
    h("span.plaque-words", words),
  );
}
