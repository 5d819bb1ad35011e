// The dialogs that make pictures and animations of a match.

/** @import { MistakeJson, PublicReplayJson, ReplayDataJson } from "#server" */
/** @import { Seat } from "../board/state.js" */
/** @import { Make } from "./offering.js" */
/** @import { Scene } from "./scenes.js" */
import { openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { fetchPublic, publicStep } from "../showing/public_replay.js";
import { screenIn } from "../showing/screen.js";
import { t } from "../words.js";
import { canFilm, videoOf } from "./filming.js";
import { offerer } from "./offering.js";
import { imageOf, pictureOf, stylesOf } from "./rendering.js";
import { resultPoster } from "./result.js";
import { betterLine, Scenes } from "./scenes.js";

/** @typedef {{own: ReplayDataJson, step: number, isAtResult: boolean}} Reading The reader's own view, and their place in it. */

const MOST_SCENES = 20;

/** @param {PublicReplayJson} replay */
const titleOf = ({ players }) => `${players.A} – ${players.B}`;
/** @param {PublicReplayJson} replay */
const stylesFor = ({ game }) => stylesOf("board", `games/${game}`);

/** One scene makes a picture, and several a video. @type {(replay: PublicReplayJson, scenes: () => Scene[]) => Make} */
const drawing = (replay, scenes) => async (goesOn) => {
  const [screen, styles, shown] = [h("div"), await stylesFor(replay), scenes().slice(0, MOST_SCENES)];
  const draw = await screenIn(screen, replay.game, { isStill: true });
  const images = [];
  for (const scene of shown) {
    draw(scene);
    if (shown.length === 1) return pictureOf(screen, styles);
    images.push(await imageOf(screen, styles));
  }
  return videoOf(images, goesOn);
};

/** What can be made of a match at a step, by kind. @type {(replay: PublicReplayJson, scenes: Scenes, step: number, near: Seat) => Map<string, Make>} */
function makersFor(replay, scenes, step, near) {
  const position = drawing(replay, () => [scenes.at(step)]);
  const result = async () => pictureOf(await resultPoster(replay, near), await stylesFor(replay));
  const turn = drawing(replay, () => scenes.ofTurn(step));
  const makers = new Map();
  if (replay.steps.length || !replay.ending) makers.set("position", position);
  if (replay.ending) makers.set("result", result);
  if (canFilm() && scenes.ofTurn(step).length) makers.set("turn", turn);
  return makers;
}

/** @type {(heading: string, below: HTMLElement) => HTMLElement} */
function openStudio(heading, below) {
  const place = h(".stack", h("p.made", t("picture.drawing")));
  openDialog(heading, place, below).classList.add("wide");
  return place;
}

/**
 * Opens the dialog, with the result or the position already being drawn.
 * @type {(id: string, near: Seat, reading?: Reading) => Promise<void>}
 */
export async function openMatchPictures(id, near, reading) {
  const choices = h(".stack");
  const place = openStudio(t("picture.make"), choices);
  const replay = await fetchPublic(id, place);
  if (!replay) return;
  const step = reading ? publicStep(replay, reading.own.anchors.slice(0, reading.step + 1)) : replay.steps.length;
  const scenes = new Scenes(replay, near, reading?.own);
  const [makers, offer] = [makersFor(replay, scenes, step, near), offerer(place)];
  const wantsResult = !reading || reading.isAtResult || !makers.has("position");
  let kind = wantsResult && makers.has("result") ? "result" : "position";

  /** @param {string} chosen */
  const show = (chosen) => {
    kind = chosen;
    for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.dataset.kind === kind));
    hands.hidden = kind === "result";
    offer(titleOf(replay), /** @type {Make} */ (makers.get(kind)));
  };
  /** @param {Seat} seat */
  const tick = (seat) => {
    const onchange = () => {
      scenes.shownHands = [...hands.querySelectorAll(":checked")].map((box) => box.value);
      show(kind);
    };
    const label = t("picture.show-hand", { player: replay.players[seat] });
    return h("label.tick", h("input", { type: "checkbox", value: seat, onchange }), label);
  };
  const tabs = [...makers.keys()].map((each) =>
    h("button", { "data-kind": each, onclick: () => show(each) }, t(`picture.${each}`)),
  );
  const hands = h("div", scenes.showableHands(step).map(tick));
  fill(choices, tabs.length > 1 && h(".kinds", tabs), hands);
  show(kind);
}

/** @type {(id: string, mistake: MistakeJson) => Promise<void>} */
export async function openLineAnimation(id, mistake) {
  const place = openStudio(t("picture.of-line"), h("small", t("picture.line-shows")));
  const replay = await fetchPublic(id, place);
  if (!replay) return;
  const film = drawing(replay, () => betterLine(replay, mistake));
  offerer(place)(titleOf(replay), film);
}
