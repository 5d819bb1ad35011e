// A match against the engine: sends each choice, and plays the engine's moves out one at a time.

/** @import { BoardJson, PracticeJson } from "#server" */
import { ask } from "../asking.js";
import { boardIn } from "../board/board.js";
import { showCard } from "../cards.js";
import { openDialog } from "../dialog.js";
import { embedded, h } from "../dom.js";
import { openMatchPictures } from "../pictures/match.js";
import { required } from "../required.js";
import { address, call, newKey, showProblem } from "../server.js";
import { turnTitle } from "../steps.js";
import { button } from "../study/button.js";
import { t } from "../words.js";
import { Burying } from "./burying.js";
import { Chooser, cardRow } from "./chooser.js";
import { fillTray, withGlimpse } from "./tray.js";

/** @typedef {{act: "choose" | "bury" | "concede" | "go-on", line?: string | null, cards?: string[]}} Act */

const [ENGINES_MOVE_MS, OWN_MOVE_MS] = [1100, 450];
const MOST_TOLD = 12;

/** @type {PracticeJson} */
let practice = embedded("practice");
const { id, game, first } = practice.heading;
const path = `/_ui/matches/${id}/practice`;
const board = await boardIn(required("board"), game);

/** What is on the screen, which lags behind `practice` while moves are played out. @type {{count: number, table: BoardJson, before?: BoardJson}} */
let shown = { count: practice.played.length, table: practice.board };
let cards = practice.cards;
let chooser = newChooser();
let isBusy = false;
let isConceding = false;
/** @type {{problem: unknown, retry: () => unknown} | null} */
let failure = null;
/** When the move on the screen will have been shown for long enough. */
let shownUntil = 0;
let isHurried = false;
let endPause = () => {};

function newChooser() {
  const { board: table, moves, lookedAt, toBury } = practice;
  const hand = table.A.known.map((key) => cards[key]);
  if (toBury) return new Burying(hand, toBury, (keys) => run({ act: "bury", cards: keys }), draw);
  const choice = { game, seat: /** @type {const} */ ("A"), table, cards, moves, lookedAt };
  return new Chooser(choice, ({ line }) => run({ act: "choose", line }), draw);
}

/** The human's last move of their own turn, and all that has happened since. */
function latestCaptions() {
  const played = practice.played.slice(0, shown.count);
  const from = played.findLastIndex(({ seat, turn }) => seat === "A" && turn % 2 === Number(first === "A"));
  const latest = played.slice(Math.max(from, 0)).slice(-MOST_TOLD);
  return latest.map(({ caption }, at) => h("p.caption", { class: [at < latest.length - 1 && "quiet"] }, caption));
}

function ending() {
  const link = (/** @type {string} */ kind, /** @type {string} */ to, /** @type {string} */ code) =>
    h(`a.button${kind}`, { href: address(to) }, t(code));
  return {
    told: [latestCaptions(), h("b.result", t(practice.hasWon ? "practice.won" : "practice.over"))],
    buttons: h(
      ".moves",
      link(".primary", `/matches/${id}`, "practice.review"),
      link("", "/practice", "practice.again"),
      button(t("picture.make"), () => openMatchPictures(id, "A")),
    ),
  };
}

function waiting() {
  const hand = shown.table.A.known.map((key) => cards[key]);
  const isEngines = shown.table.active === "B" && shown.table.turn > 0;
  const hurry = () => {
    isHurried = true;
    endPause();
  };
  const row = cardRow(
    hand,
    () => [],
    (at) => showCard(hand[at]),
  );
  if (failure)
    return { told: failure.problem, row, buttons: h(".moves", button(t("practice.retry"), failure.retry, true)) };
  const status = isEngines && h(".moves", h("small", t("practice.engines-turn")), button(t("practice.hurry"), hurry));
  return { told: latestCaptions(), row, buttons: status };
}

function turnPrompt() {
  const verbs = practice.moves.map(({ verb }) => verb);
  if (verbs.includes("draw")) return t("practice.draw-first");
  return t(verbs.every((verb) => verb === "end") ? "practice.only-end" : "practice.your-turn");
}

function choosing() {
  const { toBury, prompt } = practice;
  const question = toBury ? t("practice.ask-bury", { count: toBury }) : prompt || turnPrompt();
  return {
    told: chooser.about() ?? [latestCaptions(), h("b", question)],
    row: chooser.row(),
    buttons: chooser.buttons(),
  };
}

function draw() {
  const isWaiting = isBusy || Boolean(failure);
  const controls = isWaiting ? undefined : chooser.controls();
  const table = withGlimpse(shown.table, "B");
  board.set({ ...practice.heading, table, before: shown.before, cards, near: "A", controls, isLast: !isWaiting });
  required("turn").textContent = turnTitle(shown.table.turn);
  required("concede").hidden = Boolean(practice.heading.outcome);
  document.body.dataset.state = isWaiting ? "waiting" : practice.heading.outcome ? "over" : "choosing";
  fillTray(isWaiting ? waiting() : practice.heading.outcome ? ending() : choosing());
}

/** Waits until the move on the screen has been there for long enough to follow. */
const pause = () =>
  new Promise((resolve) => {
    endPause = () => resolve(null);
    setTimeout(resolve, isHurried ? 0 : shownUntil - performance.now());
  });

/** Shows each move that is new in the server's answer. @param {PracticeJson} latest */
async function playOut(latest) {
  practice = latest;
  cards = { ...cards, ...latest.cards };
  for (const [at, { seat, board: table }] of latest.played.entries()) {
    if (!table || at < shown.count) continue;
    await pause();
    shown = { count: at + 1, table, before: shown.table };
    shownUntil = performance.now() + (seat === "B" ? ENGINES_MOVE_MS : OWN_MOVE_MS);
    draw();
  }
  shown = { ...shown, count: latest.played.length, table: latest.board };
}

const fetchLatest = () => call(path, undefined, { query: { head: practice.head } });

/** Sends an act, and shows what follows. If another device has moved first, shows that instead. @type {(act: Act | null, key: string) => Promise<void>} */
async function send(act, key) {
  draw();
  const sent = act && (await call(path, { ...act, key, head: practice.head }));
  const { ok, body } = !sent || sent.body.code === "stale-head" ? await fetchLatest() : sent;
  if (ok) await playOut(body);
  else failure = { problem: showProblem(body), retry: () => run(act, key) };
}

/** Plays an act, or with null catches up, and goes on to the human's next choice. @type {(act: Act | null, key?: string) => Promise<void>} */
async function run(act, key = newKey()) {
  if (isBusy) return;
  [isBusy, failure, shownUntil] = [true, null, 0];
  await send(act, key);
  await goOn();
}

/** Asks for the engine's moves while it has any, and then hands the table to the human. */
async function goOn() {
  isBusy = true;
  while (!failure && !practice.heading.outcome && (practice.isEnginesMove || isConceding)) {
    const act = isConceding ? "concede" : "go-on";
    isConceding = false;
    await send({ act }, newKey());
  }
  [isBusy, isHurried, chooser] = [false, false, newChooser()];
  draw();
}

required("concede").addEventListener("click", async () => {
  if (!(await ask(t("practice.concede-title"), [], [[t("practice.concede"), true]]))) return;
  if (isBusy) isConceding = true;
  else run({ act: "concede" });
});

required("history").addEventListener("click", () => {
  const played = practice.played.slice(0, shown.count);
  const rows = played.map(({ turn, seat, caption }, at) => [
    turn !== played[at - 1]?.turn && h("h3", turnTitle(turn)),
    h("p", { "data-seat": seat }, h("span.seat"), " ", caption),
  ]);
  const dialog = openDialog(t("practice.history"), h(".played", rows));
  dialog.scrollTop = dialog.scrollHeight;
});

// Another device may have played on while this page was out of sight.
document.addEventListener("visibilitychange", async () => {
  if (document.hidden || isBusy) return;
  const { ok, body } = await fetchLatest();
  if (ok && body.head !== practice.head) run(null);
});

goOn();
