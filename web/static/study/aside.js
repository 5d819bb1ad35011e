// Shows something other than the record on the board: a better line, a puzzle or a tried line.

/** @import { CardJson, MoveJson } from "#server" */
/** @import { Seat, State, Table } from "../board/state.js" */
/** @import { Arrow } from "./arrows.js" */
import { fill, h, keepingFocus } from "../dom.js";
import { closeOnBack, panels } from "../going_back.js";
import { board } from "../replay/replay.js";
import { replayData } from "../replay/replay_data.js";
import { update, viewing, watch } from "../replay/viewing.js";
import { required } from "../required.js";
import { svg } from "../svg.js";
import { t } from "../words.js";
import { showArrows } from "./arrows.js";
import { seatPercent } from "./formatting.js";
import { Picker } from "./picking.js";

/**
 * @typedef {object} Shown
 * @property {Record<string, string | false>} query What the address says of it.
 * @property {Table} table
 * @property {Table} [before]
 * @property {Record<string, CardJson>} cards Those that the match itself may not name.
 * @property {State["controls"]} [controls]
 * @property {Arrow[]} [arrows]
 * @property {number} [chance] Seat A's.
 * @property {unknown} content
 * @property {unknown} buttons They lie under the thumb, after the one that leaves.
 */

/** Goes back to the step, or to the top of the summary if the reader came from there. */
export function closeAside() {
  if (viewing.isStepping) return update({ aside: null });
  update({ aside: null, step: 0 });
  requestAnimationFrame(() => scrollTo({ top: 0 })); // After Back has restored the place that was left.
}

const panel = { close: closeAside };
/** @type {(() => Shown) | null} */
let describe = null;

/** @type {(id: string, label: string, shape: string, onclick: (() => unknown) | false) => HTMLElement} */
const iconButton = (id, label, shape, onclick) =>
  h(
    "button",
    {
      id: `aside-${id}`,
      "aria-label": label,
      title: label,
      "aria-disabled": String(!onclick),
      "data-focus": id,
      onclick,
    },
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: shape })),
  );

/** The buttons that step back and on, which the arrow keys and a swipe also press. @type {(back: (() => unknown) | false, on: (() => unknown) | false) => unknown} */
export const steppers = (back, on) => [
  iconButton("back", t("step-back"), "M15 5l-7 7 7 7", back),
  iconButton("forward", t("step-on"), "M9 5l7 7-7 7", on),
];

/** Makes the picker of moves for what is shown aside. @type {(moves: MoveJson[], table: Table, cards: Record<string, CardJson>, play: (move: MoveJson) => unknown) => Picker} */
export function asidePicker(moves, table, cards, play) {
  const replay = replayData();
  return new Picker(moves, table, { ...replay.cards, ...cards }, play, { game: replay.game, redraw });
}

/** @param {number} chance */
function chanceBar(chance) {
  const shares = { A: seatPercent("A", chance), B: seatPercent("B", chance) };
  const share = (/** @type {Seat} */ seat) =>
    h("span", { "data-seat": seat }, h("span.seat"), h("bdi", replayData().players[seat]), h("b", `${shares[seat]}%`));
  const title = t("as-seen-by", { player: replayData().players[viewing.flipped ? "B" : "A"] });
  const bar = h(".chance-bar", { role: "status", title }, share("A"), share("B"));
  bar.style.setProperty("--share", `${shares.A}%`);
  return bar;
}

/** Gives both sides a `maybe`, so that the board lays their hands out. @param {Table} table @returns {Table} */
export const laidOut = (table) => ({ ...table, A: { maybe: [], ...table.A }, B: { maybe: [], ...table.B } });

/** @param {() => Shown} [only] Nothing is drawn if another has taken its place. */
export function redraw(only) {
  if (!describe || (only && only !== describe)) return;
  const { query, table, before, cards, controls, arrows = [], chance, content, buttons } = describe();
  const replay = replayData();
  const { flipped } = viewing;
  update({ aside: query });
  keepingFocus(() => {
    const all = { ...replay.cards, ...cards };
    board.set({ ...replay, cards: all, table: laidOut(table), before, near: flipped ? "B" : "A", controls });
    fill(
      required("aside"),
      chance !== undefined && chanceBar(chance),
      h(".stack", content),
      h(".controls", iconButton("leave", t("to-the-match"), "M6 6l12 12M18 6L6 18", panel.close), buttons),
    );
  });
  showArrows(arrows);
}

/** @param {() => Shown} shown */
export function openAside(shown) {
  const isNew = !describe;
  describe = shown;
  panels.add(panel);
  if (isNew) closeOnBack();
  redraw();
  if (!isNew) return;
  scrollTo({ top: 0 });
  required("aside").focus({ preventScroll: true });
}

watch(["aside"], () => {
  document.body.classList.toggle("is-aside", Boolean(viewing.aside));
  document.body.classList.toggle("in-puzzle", Boolean(viewing.aside?.puzzle));
  if (viewing.aside) return;
  describe = null;
  panels.delete(panel);
  fill(required("aside"));
});
watch(["flipped"], () => redraw());
// Forward has come to a line or a puzzle that Back closed. The address holds all of it.
addEventListener("popstate", () => {
  if (!describe && /[?&](mistake|puzzle|branch|line)=/.test(location.search) && history.state?.dialog === "over")
    location.reload();
});
