// The tray once the match is decided: its review, and the next match.

import { today } from "../clock.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { openMatchSharing } from "../links/sharing.js";
import { openMatchPictures } from "../pictures/match.js";
import { address, call, showProblems, writer } from "../server.js";
import { t } from "../words.js";
import { action } from "./buttons.js";
import { nearSeat } from "./my_seat.js";
import { recorderState } from "./recorder_state.js";
import { round } from "./round.js";
import { scoreLine } from "./score.js";
import { isBlind, reopen } from "./session.js";
import { setting, ui } from "./setting.js";

const write = writer();

/** @param {{ok: boolean, body: any}} answer */
function goTo({ ok, body }) {
  if (ok) location.assign(address(`/matches/${body.id}/record`));
  else if (body.problems.length) openDialog(t("rematch"), showProblems(body.problems));
}

async function rematch() {
  goTo(await (setting.inTournament ? write(round.next, {}, { once: true }) : call(`${ui}/rematch`, { date: today() })));
}

export function afterwards() {
  /** @type {(label: string, href: string, isFirst?: boolean) => HTMLElement} */
  const link = (label, href, isFirst) => h("a.button", { href, class: [isFirst && "primary"] }, label);
  const replay = address(`/matches/${setting.id}`, nearSeat() === "B" ? { flip: 1 } : {});
  const heading = h("h2", recorderState().outcome);
  if (isBlind()) return heading; // No other page would load.
  const { awaited } = recorderState();
  const canPlayOn = !setting.inTournament || Boolean(round.next);
  return [
    heading,
    scoreLine(),
    awaited.some((seat) => seat === setting.seat) && h("a.button", { href: replay }, t("check-and-confirm")),
    h(
      ".choices",
      canPlayOn &&
        action(t(setting.inTournament ? "next-of-pairing" : "rematch"), rematch, {
          class: [setting.inTournament && "primary"],
        }),
      link(
        t(setting.inTournament ? "open-replay" : "open-review"),
        replay,
        !setting.inTournament || (!canPlayOn && !setting.table),
      ),
    ),
    h(
      ".choices.lesser",
      setting.table && link(t("back-to-table"), address(setting.table), !canPlayOn),
      setting.organiser && !setting.table && link(t("next-match"), address("/new")),
      setting.seat && !setting.table && link(t("my-page"), address("/me")),
      action(t("picture.make"), () => openMatchPictures(setting.id, nearSeat())),
      action(t("link-share"), () => openMatchSharing(setting.id), { id: "share-match" }),
      action(t("reopen"), reopen),
    ),
  ];
}
