// Lets an owner open their list or their hand in a finished match, or close their list again.

/** @import { Seat } from "../board/state.js" */
import { fill, h } from "../dom.js";
import { required } from "../required.js";
import { showProblems, writer } from "../server.js";
import { t } from "../words.js";
import { refresh } from "./following.js";
import { replayData } from "./replay_data.js";
import { watch } from "./viewing.js";

const place = required("revealing");
const write = writer();

/** @param {{lists?: Record<string, boolean>, hands?: boolean}} what */
async function reveal(what) {
  const { id, head } = replayData();
  const { ok, body } = await write(`/api/matches/${id}/reveal`, { head, ...what });
  await refresh();
  if (!ok) place.append(...showProblems(body.problems));
}

/** @param {string} state @param {string} label @param {Parameters<typeof reveal>[0]} what */
const choice = (state, label, what) =>
  h("p.actions", h("span", state), h("button", { onclick: () => reveal(what) }, label));

/** @param {[seat: string, isOpen: boolean]} list */
function listChoice([seat, isOpen]) {
  const { players, ownSeat } = replayData();
  const whose = seat === ownSeat ? t("your-list") : t("list-of", { player: players[/** @type {Seat} */ (seat)] });
  const state = t(isOpen ? "list-is-open" : "list-is-closed", { list: whose });
  return choice(state, t(isOpen ? "close-list" : "open-list"), { lists: { [seat]: !isOpen } });
}

watch(["story"], () => {
  const { closed, awaited = [], ownSeat, mayVouch } = replayData();
  const isOrganiser = mayVouch && !ownSeat;
  const confirmsInstead = awaited.some((seat) => seat === ownSeat) || (isOrganiser && awaited.length > 0);
  const hands = closed?.hands && !confirmsInstead;
  const lists = Object.entries(closed?.lists ?? {});
  place.hidden = !hands && !lists.length;
  fill(
    place,
    hands && choice(t(isOrganiser ? "hands-are-closed" : "hand-is-closed"), t("open-hands"), { hands: true }),
    lists.map(listChoice),
  );
});
