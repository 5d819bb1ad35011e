// The recorder: draws the session whenever it changes, and guards against slips of the finger.

import { boardFor, otherSeat } from "../board.js";
import { byId, fill, h, keepingFocus } from "../dom.js";
import { keep, recall } from "../kept.js";
import { describeStep } from "../steps.js";
import { t } from "../words.js";
import { action } from "./buttons.js";
import { openSteps } from "./correcting.js";
import { openFinding } from "./finding.js";
import { lineInput, offeredLines } from "./line_input.js";
import { openMenu } from "./menu.js";
import { drawPalette, drawQueue, saveSheet } from "./palette.js";
import { openRefusal } from "./refusals.js";
import { follow, onChange, outbox, redraw, send, session, setting, submit, undo } from "./session.js";
import { controls } from "./table.js";
import { drawExtras, drawOnward, drawTray } from "./tray.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;
const NOTICE_MS = 500; // Nobody can have meant a tap for a table that changed less than this ago.

const drawBoard = await boardFor(byId("board"), setting.game);
let near = recall(`near:${setting.id}`, "A");
let refusalShown = null;
let command = null;
let trayShown = null;
let lastTap = { timeStamp: -Infinity };

function status() {
  const { desk, overtaken } = session;
  const pending = outbox.items.at(-1);
  if (pending) return h("span.sending", t("sending", { line: pending.line ?? pending.label }));
  const forced = desk.board.question && desk.questions[0]?.forced;
  if (forced) return h("span", desk.board.question.text);
  return h("span", overtaken && [h("span.tag", t("other-device")), " "], desk.last ? describeStep(desk.last) : t("set-up"));
}

function alerts() {
  const { trouble, desk } = session;
  const count = outbox.items.length;
  return [
    trouble && h(".problem", h("p", trouble.status > 0 && `${trouble.body.message} `, t("offline-title", { count })), action(t("save-sheet"), saveSheet)),
    !outbox.durable && count > 0 && h("p.problem", t("no-storage")),
    outbox.refused && action(t("held-up", { count }), openRefusal, { class: ["problem"] }),
    !trouble && desk.repairs > 0 && action(t("repairs", { count: desk.repairs }), () => openSteps(true), { class: ["problem"] }),
  ];
}

function drawCommandLine() {
  if (!command) {
    command = lineInput(offeredLines);
    const onsubmit = (event) => {
      event.preventDefault();
      const line = command.input.value.trim();
      command.input.value = "";
      if (line) send(line);
    };
    fill(byId("command"), h("form", { onsubmit }, command.element));
  }
  command.suggest();
}

function draw() {
  const { desk, cards, trouble, picked } = session;
  document.body.classList.toggle("offline", Boolean(trouble));
  document.body.dataset.settled = !trouble && !outbox.items.length && desk.head >= outbox.acknowledged;
  fill(byId("status"), status());
  fill(byId("alerts"), alerts());
  byId("undo").disabled = !desk.canUndo && !outbox.items.length;
  byId("redo").disabled = !desk.canRedo || Boolean(trouble);
  byId("find").disabled = Boolean(desk.outcome) || !desk.first;
  if (trouble) {
    fill(byId("board"), drawQueue());
    byId("board").scrollTop = byId("board").scrollHeight;
  } else {
    drawBoard({ ...desk, cards }, desk.board, { before: desk.before, near, controls });
    byId("board").querySelector(`.side[data-seat="${desk.acting || "A"}"]`).classList.add("acting");
  }
  // Retries come each second, and must not take the palette from under a finger or a keyboard.
  const palette = trouble && JSON.stringify([picked, outbox.items.length]);
  if (!palette || palette !== trayShown) fill(byId("tray"), trouble ? drawPalette() : drawTray());
  trayShown = palette;
  fill(byId("extras"), !trouble && drawExtras());
  fill(byId("onward"), !trouble && drawOnward());
  drawCommandLine();
  if (outbox.refused && outbox.refused.key !== refusalShown) {
    refusalShown = outbox.refused.key;
    openRefusal();
  }
}

/** The second half of a double tap would land on whatever the first half put under the finger. */
function ignoreSlips(event) {
  if (!event.detail || !event.target.closest("button")) return; // Keys make no such slips.
  const isDouble =
    event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS && Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < DOUBLE_TAP_PX;
  if (isDouble || event.timeStamp - session.overtakenAt < NOTICE_MS) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = event;
  }
}

function flip() {
  near = otherSeat(near);
  keep(`near:${setting.id}`, near);
  redraw();
}

const whenReady = (act) => () => session.desk && act();
document.addEventListener("click", ignoreSlips, { capture: true });
byId("undo").addEventListener("click", whenReady(undo));
byId("redo").addEventListener("click", whenReady(() => submit({ route: "redo", body: {}, label: t("redone") })));
byId("status").addEventListener("click", whenReady(openSteps));
byId("menu").addEventListener("click", whenReady(() => openMenu(flip)));
byId("find").addEventListener("click", whenReady(openFinding));
addEventListener("beforeunload", (event) => {
  if (session.trouble || (outbox.items.length && !outbox.durable)) event.preventDefault();
});
onChange(() => keepingFocus(draw));
follow();
