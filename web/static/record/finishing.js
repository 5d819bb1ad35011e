// Ending a match early: a concession, or a result that is reported.

import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { t, term, verbName } from "../words.js";
import { action, closeAndSend } from "./buttons.js";
import { session, setting } from "./session.js";

export function openFinish() {
  const { players, first, acting } = session.desk;
  const reason = h(
    "select",
    setting.reasons.map((each) => h("option", { value: each }, term(each))),
  );
  const report = (label, outcome, why) =>
    action(label, () => closeAndSend(`result: ${outcome} ${why ?? reason.value}`));
  const concede = (seat) => {
    const label = t("concedes", { player: players[seat] });
    return first
      ? action(label, () => closeAndSend(`${seat} concede`))
      : report(label, seat === "A" ? "B" : "A", "concession");
  };
  const canStall = first && setting.verbs.some(({ name }) => name === "stalemate");
  const won = (seat) => report(t("won", { player: players[seat] }), seat);
  openDialog(
    t("finish"),
    h(
      ".pair",
      concede("A"),
      concede("B"),
      canStall && action(verbName("stalemate"), () => closeAndSend(`${acting} stalemate`)),
    ),
    h("h3", t("stop-logging")),
    h("label", t("reason"), reason),
    h(".pair", won("A"), won("B"), report(t("drawn"), "draw"), report(t("double-loss"), "double-loss")),
  );
}
