// Pictures and animations of a match. They show what anyone may see, and a hand only if their maker adds it.

/** @import { MistakeJson, PublicReplayJson, ReplayDataJson } from "#server" */
/** @import { Seat, State } from "../board/state.js" */
/** @import { Beside } from "../showing/screen.js" */
/** @import { Make } from "./offering.js" */
import { SEATS } from "../board/state.js";
import { openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { handAt, withHands } from "../showing/hands.js";
import { fetchPublic, publicStep } from "../showing/public_replay.js";
import { screenIn } from "../showing/screen.js";
import { t } from "../words.js";
import { canFilm, videoOf } from "./filming.js";
import { offerer } from "./offering.js";
import { imageOf, pictureOf, stylesOf } from "./rendering.js";
import { resultPoster } from "./result.js";

/** @typedef {{own: ReplayDataJson, step: number, isAtResult: boolean}} Reading The reader's own view, and their place in it. */

const MOST_SCENES = 20;

/** @param {PublicReplayJson} replay */
const titleOf = ({ players }) => `${players.A} – ${players.B}`;
/** @param {PublicReplayJson} replay */
const stylesFor = ({ game }) => stylesOf("board", `games/${game}`);

/** One scene makes a picture, and several a video. @type {(replay: PublicReplayJson, scenes: (State & Beside)[]) => Make} */
const fromScenes = (replay, scenes) => async (goesOn) => {
  const [screen, styles] = [h("div"), await stylesFor(replay)];
  const draw = await screenIn(screen, replay.game, { isStill: true });
  const images = [];
  for (const scene of scenes.slice(0, MOST_SCENES)) {
    draw(scene);
    if (scenes.length === 1) return pictureOf(screen, styles);
    images.push(await imageOf(screen, styles));
  }
  return videoOf(images, goesOn);
};

/** The steps of the turn that is on the board, after the one that began it. @type {(replay: PublicReplayJson, step: number) => number[]} */
function turnAround({ steps, boards, anchors }, step) {
  const turn = Math.max(boards[step].turn, 1);
  const own = steps.filter((each) => each.turn === turn && anchors[each.step] !== anchors[each.step - 1]);
  return own.length ? [own[0].step - 1, ...own.map((each) => each.step)] : [];
}

/**
 * Opens the dialog, with the result or the position already being drawn.
 * @type {(id: string, near: Seat, reading?: Reading) => Promise<void>}
 */
export async function openMatchPictures(id, near, reading) {
  const [choices, place] = [h(".stack"), h(".stack", h("p.made", t("picture.drawing")))];
  openDialog(t("picture.make"), place, choices).classList.add("wide");
  const replay = await fetchPublic(id, place);
  if (!replay) return;
  const own = reading?.own;
  const step = reading ? publicStep(replay, reading.own.anchors.slice(0, reading.step + 1)) : replay.steps.length;
  /** A player's own view has their hand. Anyone else's is shown only as far as it is public. @type {(seat: Seat, at: number) => string[]} */
  const handOf = (seat, at) => {
    const view = own && seat === own.ownSeat ? own : replay;
    return handAt(view, seat, Math.max(view.anchors.lastIndexOf(replay.anchors[at]), 0));
  };
  const ticks = SEATS.filter((seat) => handOf(seat, step).length > 0).map((seat) => ({
    seat,
    box: /** @type {HTMLInputElement} */ (h("input", { type: "checkbox", onchange: () => show(kind) })),
  }));

  /** @type {(at: number) => State & Beside} */
  const sceneAt = (at) => {
    const seats = ticks.filter(({ box }) => box.checked).map(({ seat }) => seat);
    const told = replay.steps[at - 1];
    return {
      ...replay,
      cards: { ...own?.cards, ...replay.cards },
      table: withHands(replay.boards[at], seats, (seat) => handOf(seat, at)),
      before: replay.boards[at - 1],
      near,
      caption: told ? (told.veiled?.caption ?? told.caption) : t("dealt"),
    };
  };
  const turn = turnAround(replay, step);
  const isOver = (/** @type {number} */ at) => replay.anchors[at] === replay.anchors.at(-1);
  /** @type {Record<string, Make | false>} */
  const makers = {
    position: (replay.steps.length > 0 || !replay.ending) && ((goesOn) => fromScenes(replay, [sceneAt(step)])(goesOn)),
    result:
      Boolean(replay.ending) && (async () => pictureOf(await resultPoster(replay, near), await stylesFor(replay))),
    turn:
      canFilm() &&
      turn.length > 1 &&
      ((goesOn) =>
        fromScenes(
          replay,
          turn.map((at) => ({ ...sceneAt(at), isLast: isOver(at) })),
        )(goesOn)),
  };
  const offer = offerer(place);
  let kind = makers.result && (!reading || reading.isAtResult || !makers.position) ? "result" : "position";

  /** @param {string} chosen */
  const show = (chosen) => {
    kind = chosen;
    for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.dataset.kind === kind));
    hands.hidden = kind === "result" || !ticks.length;
    offer(titleOf(replay), /** @type {Make} */ (makers[kind]));
  };
  const tabs = Object.keys(makers)
    .filter((each) => makers[each])
    .map((each) => h("button", { "data-kind": each, onclick: () => show(each) }, t(`picture.${each}`)));
  const hands = h(
    "div",
    ticks.map(({ seat, box }) => h("label.tick", box, t("picture.show-hand", { player: replay.players[seat] }))),
  );
  fill(choices, tabs.length > 1 && h(".kinds", tabs), hands);
  show(kind);
}

/** @type {(id: string, mistake: MistakeJson) => Promise<void>} */
export async function openLineAnimation(id, { line, seat, title }) {
  const place = h(".stack", h("p.made", t("picture.drawing")));
  openDialog(t("picture.of-line"), place, h("small", t("picture.line-shows"))).classList.add("wide");
  const replay = await fetchPublic(id, place);
  if (!replay) return;
  const stops = [
    { board: line.start, caption: title },
    ...line.scenes.map(({ board, caption, redacted }) => ({ board, caption: redacted || caption })),
  ];
  const scenes = stops.map(({ board, caption }, at) => ({
    ...replay,
    cards: { ...replay.cards, ...line.cards },
    table: withHands(board, [], () => []),
    before: stops[at - 1]?.board,
    near: seat,
    label: t("picture.better", { player: replay.players[seat] }),
    caption,
  }));
  offerer(place)(titleOf(replay), fromScenes(replay, scenes));
}
