// Downloads the match as one file: a player's own copy, or one to share.

import { SEATS } from "../board/state.js";
import { openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { replayData } from "../replay/replay_data.js";
import { address, call } from "../server.js";
import { t } from "../words.js";
import { POLL_MS, progressOf } from "./fetching.js";

export function openTakingHome() {
  const { id, players, chances, head, ownSeat } = replayData();
  const state = h(".stack", { role: "status" });
  let wanted = "";

  /** Downloads a copy. Each copy has its own review, which may have to be made first. @param {string} copy */
  async function fetchCopy(copy) {
    const { status, body } = await call(`/_ui/matches/${id}/copy`, undefined, { query: { copy } });
    if (copy !== wanted || !state.isConnected) return;
    if (status === 202) {
      fill(state, progressOf(body));
      setTimeout(fetchCopy, POLL_MS, copy);
      return;
    }
    const link = h("a.button", { href: address(`/matches/${id}/html`, { copy }), download: true }, t("download-again"));
    wanted = "";
    fill(state, h("p", t("download-begun")), link);
    link.click();
  }

  /** @type {(copy: string, title: string, detail: string) => HTMLElement} */
  function choice(copy, title, detail) {
    const onclick = () => {
      if (wanted === copy) return;
      wanted = copy;
      fetchCopy(copy);
    };
    return h("button", { onclick }, h("strong", title), h("small", detail));
  }

  const seats = SEATS.filter((seat) => (ownSeat ? seat === ownSeat : chances || head));
  const own = seats.map((seat) => choice(seat, t("own-copy", { player: players[seat] }), t("own-copy-help")));
  openDialog(
    t("take-home"),
    h("p", t("take-home-help")),
    h(".findings", own, choice("share", t("shared-copy"), t("shared-copy-help"))),
    state,
  );
}
