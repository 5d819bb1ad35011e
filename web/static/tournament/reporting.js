// The dialog in which a table, or the organiser, reports how a pairing ended.

import { ask } from "../asking.js";
import { openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { address } from "../server.js";
import { t } from "../words.js";
import { settings } from "./live.js";
import { api, send } from "./sending.js";

const OTHER = { A: "B", B: "A" };

/** `pairing` has the players' names under A and B, and the score as it now stands. */
export function openReport(pairing) {
  const refused = h("div", { role: "alert" });
  const toRecorder = h("div");
  const settle = async ({ code, message, match, choices }, told) => {
    const isLogged = match && code !== "who-won-logged";
    fill(toRecorder, isLogged && h("a.button", { href: address(`/matches/${match}/record`) }, t("correct-logged")));
    const label = (winner) => (pairing[winner] ? t("won", { player: pairing[winner] }) : t(winner === "draw" ? "drawn" : winner));
    const winner = code === "who-won-logged" && (await ask(message, [], choices.map((each) => [label(each), each])));
    return winner && { ...told, winners: { ...told.winners, [match]: winner } };
  };
  const button = (label, told) => {
    const onclick = () => send(`${api}/pairings/${pairing.id}/result`, typeof told === "function" ? told() : told, { refused, settle });
    return h("button", { onclick }, label);
  };
  const isSingle = settings.best_of === 1;
  const won = (seat, wins, losses) => {
    const label = [t("won", { player: pairing[seat] }), !isSingle && [" ", h("b", `${wins}–${losses}`)]];
    return button(label, seat === "A" ? { wins_a: wins, wins_b: losses } : { wins_a: losses, wins_b: wins });
  };
  const scores = isSingle ? [[1, 0]] : [[2, 0], [2, 1], [1, 0]];

  // A pairing that was cut short keeps the matches that were finished before then.
  const finished = (seat, key) => {
    const given = pairing.kind === "open" ? pairing[key] : 0;
    const select = h("select", [0, 1].map((count) => h("option", { selected: count === given }, String(count))));
    return { key, select, label: h("label", t("won-so-far", { player: pairing[seat] }), select) };
  };
  const soFar = isSingle ? [] : [finished("A", "wins_a"), finished("B", "wins_b")];
  const draws = pairing.kind === "open" ? pairing.draws : 0;
  const score = () => ({ draws, ...Object.fromEntries(soFar.map(({ key, select }) => [key, Number(select.value)])) });
  const cutShort = (ending, winner) => () => ({ ending, winner, ...(!isSingle && score()) });
  const ofEach = (make) => Object.keys(OTHER).map(make);
  const time =
    pairing.cut || settings.timeout === "ruling"
      ? ofEach((seat) => button(t("time-ruling", { player: pairing[seat] }), cutShort("time", seat)))
      : button(t("time-ran-out"), cutShort("time"));
  const drawn = h(
    ".menu-pairs",
    isSingle ? button(t("drawn"), { draws: 1 }) : button(`${t("drawn")} 1–1`, { wins_a: 1, wins_b: 1 }),
    button(t("agreed-draw"), { ending: "agreed-draw" }),
  );

  openDialog(
    t("report-title", pairing),
    h(".menu-pairs.winners", scores.map((counts) => ofEach((seat) => won(seat, ...counts)))),
    !pairing.cut && drawn,
    h(
      "details",
      h("summary", t("other-endings")),
      h(
        ".stack",
        soFar.length > 0 && h(".menu-pairs", soFar.map(({ label }) => label)),
        h(
          ".menu-pairs",
          ofEach((seat) => button(t("forfeits", { player: pairing[seat] }), cutShort("forfeit", OTHER[seat]))),
          ofEach((seat) => button(t("did-not-come", { player: pairing[seat] }), { ending: "no-show", winner: OTHER[seat] })),
          time,
          button(t("double-loss"), { ending: "double-loss" }),
        ),
      ),
    ),
    pairing.kind !== "open" && button(t("report-undo"), { ending: "open" }),
    refused,
    toRecorder,
  );
}
