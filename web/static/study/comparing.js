// A line beside what was played from the same table. Either can be stepped through.

/** @import { LineJson, MistakeJson, VariationJson } from "#server" */
/** @import { Table } from "../board/state.js" */
/** @import { Arrow } from "./arrows.js" */
import { h } from "../dom.js";
import { mistakes, replayData } from "../replay/replay_data.js";
import { seenBoard, update } from "../replay/viewing.js";
import { t } from "../words.js";
import { openAside, redraw, steppers } from "./aside.js";
import { button } from "./button.js";
import { choiceName } from "./choice_names.js";
import { fillInButton } from "./filling_in.js";
import { capitalised } from "./formatting.js";
import { serverActions } from "./server_actions.js";

/**
 * @typedef {{caption: string, board: Table, supposed?: boolean}} Stop
 * @typedef {{kind: string, title: string, stops: Stop[], empty?: string, after?: string, action?: unknown}} Column
 */

/** @type {(from: number, until: number) => Stop[]} */
const playedStops = (from, until) =>
  replayData()
    .steps.slice(from, until)
    .map((/** @type {{step: number, caption: string}} */ { step, caption }) => ({ caption, board: seenBoard(step) }));

/**
 * @param {LineJson} line
 * @param {Column[]} columns The line's comes first.
 * @param {{query: Record<string, string>, about: unknown, arrows?: Arrow[], more?: unknown}} shown
 */
function compare(line, columns, { query, about, arrows, more }) {
  let [column, at] = [columns[0], 0];
  /** @type {(to: Column, place: number) => () => void} */
  const show = (to, place) => () => {
    [column, at] = [to, place];
    redraw();
    scrollTo({ top: 0 }); // The step is shown on the board, which its button may lie far below.
  };
  const listed = (/** @type {Column} */ each) =>
    h(
      "section",
      { class: [each.kind] },
      h("h3", each.title),
      each.empty && h("p", each.empty),
      each.stops.map(({ caption, supposed }, index) =>
        h(
          "button",
          {
            onclick: show(each, index + 1),
            "aria-current": each === column && index + 1 === at && "step",
            "data-focus": `${each.kind} ${index}`,
          },
          h("span", caption, supposed && [" ", h("span.tag", t("supposed"))]),
        ),
      ),
      each.after && h("p", each.after),
      each.action,
    );
  function tryOn() {
    if (column !== columns[0]) return serverActions.tryLine?.(line.step + at, []);
    const lines = line.scenes.slice(0, at).map((scene) => scene.line);
    return serverActions.tryLine?.(line.step, lines);
  }
  openAside(() => ({
    query,
    table: column.stops[at - 1]?.board ?? line.start,
    before: column.stops[at - 2]?.board ?? line.start,
    cards: line.cards,
    arrows: at ? [] : arrows,
    content: [
      at ? h("p.told", { "aria-live": "polite" }, h("b", column.title), " ", column.stops[at - 1].caption) : about,
      h(".columns", columns.map(listed)),
    ],
    buttons: [
      steppers(at > 0 && show(column, at - 1), at < column.stops.length && show(column, at + 1)),
      serverActions.tryLine && button(t("try-here"), tryOn, true),
      more,
    ],
  }));
}

/** The arrow for the better move. Its label says if the better line goes on, since the reason is the whole line's. @param {MistakeJson} mistake @returns {Arrow} */
export function betterArrow({ options, best, better }) {
  const move = options[best];
  return {
    move,
    kind: "better",
    label: t(better === move.text ? "better-label" : "better-first", { move: move.text }),
  };
}

/**
 * @param {MistakeJson} mistake
 * @param {HTMLElement | false} [onward] In place of the button for the seat's next mistake.
 */
export function showMistake(mistake, onward) {
  const { line, options, step, seat, chances } = mistake;
  const [played, best] = [options[mistake.played], options[mistake.best]];
  /** @type {MistakeJson | undefined} */
  const next = mistakes().find((each) => each.seat === seat && each.step > step);
  const passing = (/** @type {typeof best} */ move) => (move.line ? "" : capitalised(move.text));
  const title = (/** @type {"better" | "played"} */ kind) =>
    chances ? t(`${kind}-column`, { chance: chances[kind] }) : t(`as-${kind}`);
  const stopsEarly = !line.outcome && line.scenes.at(-1)?.board.turn === line.start.turn && line.start.turn > 0;
  const animate = line.scenes.length > 0 && serverActions.animationOf?.(mistake);
  update({ step, flipped: seat === "B" });
  compare(
    line,
    [
      {
        kind: "better",
        title: title("better"),
        stops: line.scenes,
        empty: passing(best),
        after: mistake.wantsHand ? t("card-unknown") : (line.outcome ?? (stopsEarly ? t("line-stops") : "")),
        action: mistake.wantsHand
          ? fillInButton(seat, step, { isShort: true })
          : animate && button(t("picture.of-line"), animate),
      },
      {
        kind: "played",
        title: title("played"),
        stops: playedStops(step - 1, mistake.until),
        empty: passing(played),
      },
    ],
    {
      query: { mistake: choiceName(mistake, replayData().anchors) },
      about: h("p.told", { tabindex: 0 }, h("b", mistake.title), h("br"), mistake.reason),
      arrows: [{ move: played, kind: "played", label: "" }, betterArrow(mistake)],
      more: onward ?? (next && button(t("next-mistake"), () => showMistake(next))),
    },
  );
}

/** Shows a saved line in a downloaded file, which holds the line's scenes. @type {(branch: VariationJson, line: LineJson) => void} */
export function showBranch({ id, title, note }, line) {
  const name = title || t("branch-untitled");
  update({ step: line.step });
  compare(
    line,
    [
      { kind: "better", title: name, stops: line.scenes, after: line.outcome ?? "" },
      { kind: "played", title: t("as-played"), stops: playedStops(line.step, line.step + line.scenes.length) },
    ],
    { query: { branch: id }, about: h("p.told", { tabindex: 0 }, h("b", name), note && h("span.remark.note", note)) },
  );
}
