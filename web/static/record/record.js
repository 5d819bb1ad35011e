// The recorder: draws the session whenever it changes.

import { boardIn } from "../board/board.js";
import { byId, fill, h, keepingFocus } from "../dom.js";
import { isInstallable } from "../installed/device.js";
import { address } from "../server.js";
import { describeStep } from "../steps.js";
import { t } from "../words.js";
import { drawExtras, drawOnward } from "./bar.js";
import { action } from "./buttons.js";
import { catchUpControls, forgetSpot } from "./catch_up_board.js";
import { beginCatchingUp, canUndoTouch, followDraft, isCatchingUp, isWorkingOut, shownTable, undoTouch } from "./catch_up_draft.js";
import { acceptButton, catchUpExtras, catchUpStatus, catchUpTray, openCatchUpSearch, openWorkedOut } from "./catch_up_tray.js";
import { openSteps } from "./correcting.js";
import { openFinding } from "./finding.js";
import { fitLikely } from "./likely.js";
import { lineInput, offeredLines } from "./line_input.js";
import { openMenu } from "./menu.js";
import { nearSeat } from "./my_seat.js";
import { toldItem } from "./notation.js";
import { followRefusals, isHeldUp, openRefusal } from "./refusals.js";
import { followRound } from "./round.js";
import { follow, isBlind, onChange, outbox, redo, redraw, sendTyped, session, setting, undo, unshown } from "./session.js";
import { drawScore } from "./score.js";
import { saveSheet } from "./sheet.js";
import { canSketchUndo } from "./sketched_state.js";
import { guardAgainstSlips, shifted, whenLifted } from "./slips.js";
import { stayAwake } from "./staying_awake.js";
import { controls } from "./table.js";
import { drawTray } from "./tray.js";
import { closeWaiting, openWaiting } from "./waiting.js";

const board = await boardIn(byId("board"), setting.game);
const askRound = followRound(redraw);
let wasOver = false;
let command = null;
let wasBlind = false;
const shown = {};

/** Retries come each second. They must not repeat an alert. */
function fillIfChanged(id, state, content) {
  const now = JSON.stringify(state);
  if (now !== shown[id]) fill(byId(id), content());
  shown[id] = now;
}

function status() {
  const { desk, overtaken } = session;
  const pending = !outbox.refused && outbox.items.at(-1);
  if (pending)
    return h("span.sending", t(session.trouble ? "waiting" : "sending", { line: toldItem(pending, desk.players) }));
  if (session.reversed) return h("span", session.reversed);
  const forced = desk.board.question && desk.questions[0]?.forced && desk.board.question.text;
  const told = forced || (desk.last ? describeStep(desk.last) : t("set-up"));
  return h("span", overtaken && [h("span.tag", t(overtaken)), " "], told);
}

function troubleText({ status: code, body }, count) {
  if ([401, 403].includes(code) && !count && session.desk.result) return t("signed-out");
  const cause = [401, 403].includes(code) ? t("link-lost") : code ? body.message : t("no-connection");
  return t(isInstallable ? "keep-recording-installed" : "keep-recording", { cause, count });
}

/** The tournament has gone on, and this match is no longer the table's. */
function movedOn({ body }, count) {
  const cause = body.problems.find(({ code }) => code.startsWith("moved."));
  const onward = h("a.button.primary", { href: address(setting.table ?? "/") }, t("back-to-table"));
  const unsent = count > 0 && [h("p", t("unsent-lines", { count })), action(t("save-sheet"), saveSheet)];
  return cause && h(".problem.mild", h("p", cause.message), unsent, onward);
}

function drawAlerts() {
  const { trouble, desk } = session;
  const count = outbox.items.length;
  const isHeld = isHeldUp();
  fillIfChanged("alerts", [trouble, count, isHeld, desk.repairs], () => [
    trouble && (movedOn(trouble, count) ?? h(".problem.mild", h("p", troubleText(trouble, count)), action(t("waiting-list"), openWaiting))),
    trouble && !outbox.durable && count > 0 && h("p.problem", t("no-storage")),
    isHeld && action(t("held-up", { count }), openRefusal, { class: ["problem"] }),
    !trouble &&
      desk.repairs > 0 &&
      action(t("repairs", { count: desk.repairs }), () => openSteps(true), { class: ["problem"] }),
  ]);
}

function drawCommandLine() {
  if (command) return command.suggest();
  command = lineInput(offeredLines);
  const onsubmit = (event) => {
    event.preventDefault();
    const line = command.input.value.trim();
    command.input.value = "";
    if (line) sendTyped(line);
  };
  fill(byId("command"), h("form", { onsubmit }, command.element));
  if (matchMedia("(pointer: fine)").matches) command.input.focus();
}

function drawTable() {
  const { desk, cards } = session;
  const acting = desk.first && !desk.outcome ? desk.acting : undefined;
  board.set({ ...desk, table: desk.board, cards, near: nearSeat(), acting, controls, isLast: true });
}

function drawCatchingUp() {
  const { desk, cards } = session;
  fill(byId("status"), catchUpStatus());
  byId("undo").disabled = !canUndoTouch();
  byId("undo").title = byId("undo").ariaLabel;
  board.set({ ...desk, table: shownTable(), before: desk.board, cards, near: nearSeat(), acting: undefined, controls: catchUpControls });
  fill(byId("extras"), catchUpExtras());
  fill(byId("onward"), acceptButton());
  fill(byId("tray"), catchUpTray());
  followRefusals();
}

function draw() {
  const { desk, trouble } = session;
  if (!desk) return fillIfChanged("alerts", trouble, () => h(".problem.mild", h("p", trouble.body.message)));
  followDraft();
  document.body.classList.toggle("catching-up", isCatchingUp());
  byId("board").setAttribute("aria-busy", isWorkingOut());
  const blind = isBlind();
  if (blind !== wasBlind) shifted();
  if (!blind) closeWaiting();
  wasBlind = blind;
  document.body.classList.toggle("offline", blind);
  if (!trouble) document.body.classList.remove("shut-out");
  document.body.classList.toggle("moved-on", Boolean(trouble && movedOn(trouble, 0)));
  document.body.dataset.settled = !trouble && !outbox.items.length && desk.head >= outbox.acknowledged;
  drawAlerts();
  drawScore();
  if (isCatchingUp()) return drawCatchingUp();
  forgetSpot();
  fill(byId("status"), status());
  byId("undo").disabled =
    (!desk.canUndo && !desk.undo && !desk.first && !outbox.items.length) || (blind && !canSketchUndo(desk, unshown()));
  byId("undo").title = desk.undo ? t("undo-title", { change: desk.undo }) : byId("undo").ariaLabel;
  document.title = t("recording-title", desk.players);
  byId("redo").disabled = !outbox.canBringBack && (!(desk.canRedo || desk.redo) || blind);
  byId("find").disabled = byId("missed").disabled = Boolean(desk.outcome) || !desk.first;
  if (wasOver !== Boolean(desk.outcome)) askRound();
  wasOver = Boolean(desk.outcome);
  drawTable();
  fill(byId("extras"), drawExtras());
  fill(byId("onward"), drawOnward());
  drawCommandLine();
  fitLikely(fill(byId("tray"), drawTray()));
  followRefusals();
}

const acts = { undo, redo, status: () => (isBlind() ? openWaiting() : openSteps()), menu: openMenu, find: openFinding, missed: () => beginCatchingUp(1) };
const catchUpActs = { undo: () => (forgetSpot(), undoTouch()), status: openWorkedOut, find: openCatchUpSearch };
for (const id of Object.keys(acts)) byId(id).addEventListener("click", () => (isCatchingUp() ? catchUpActs : acts)[id]?.());
addEventListener("beforeunload", (event) => {
  const isLeftBehind = session.trouble && movedOn(session.trouble, 0) && !outbox.items.length;
  const wouldNotReopen = session.trouble && !isInstallable;
  if (session.trouble?.body.signed_out && !outbox.items.length) return;
  if (session.desk && !isLeftBehind && (wouldNotReopen || (outbox.items.length && !outbox.durable))) event.preventDefault();
});
addEventListener("storage", redraw); // Another tab has changed the queue that the two share.
addEventListener("resize", redraw);
guardAgainstSlips();
stayAwake();
onChange(() => whenLifted(() => keepingFocus(draw)));
follow();
