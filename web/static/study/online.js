// What the study adds where there is a server: the review, trying lines, saving them, and downloads.

/** @import { CardJson, MoveJson, VariationJson } from "#server" */
/** @import { Piece } from "../board/state.js" */
import { recordLink } from "../card_record.js";
import { showCard } from "../cards.js";
import { byId, fill, h } from "../dom.js";
import { replayData, variations } from "../replay/replay_data.js";
import { asked, update, viewing, watch } from "../replay/viewing.js";
import { required } from "../required.js";
import { t } from "../words.js";
import { chosenSeat } from "./chosen_seat.js";
import "./fetching.js";
import { moveButton } from "./picking.js";
import { fillInHand } from "./recalled_hand.js";
import { fetchBranches, openSaving } from "./saving.js";
import { serverActions } from "./server_actions.js";
import { sharedBranch } from "./sharing.js";
import "./study.js";
import { openTakingHome } from "./downloading.js";
import { askLine, tryLine } from "./trying.js";

serverActions.tryLine = (step, lines, branch) => tryLine(step, lines, { branch });
serverActions.fillInHand = fillInHand;
serverActions.changeBranch = (branch) => openSaving(branch.step, branch.lines, branch);

/** A card's text, and what it could have done at this step. @type {(card: CardJson, piece: Piece) => Promise<void>} */
async function showWithMoves(card, piece) {
  const replay = replayData();
  const { step } = viewing;
  const moves = h(".moves");
  showCard(card, moves, recordLink(card, replay.game));
  const { ok, body } = replay.chances ? await askLine(step, []) : { ok: false, body: null };
  /** @type {MoveJson[]} */
  const own = ok ? body.moves.filter((/** @type {MoveJson} */ { on }) => on[0] === piece.id) : [];
  const play = (/** @type {MoveJson} */ { line }) => line && tryLine(step, [line], { settles: true });
  fill(
    moves,
    own.length > 0 && h("b", t("try-instead")),
    own.map((move) => moveButton(move, play)),
  );
}

update({
  controls: {
    piece: (/** @type {Piece} */ piece) => ({ onTap: () => showWithMoves(replayData().cards[piece.card], piece) }),
  },
});

/** Whose hand is filled in. Someone who steps through the match with no seat picked means the one to move. */
function actor() {
  const { ownSeat, steps } = replayData();
  return ownSeat || (viewing.isStepping && !viewing.lessonOf && steps[viewing.step]?.seat) || chosenSeat();
}

required("try").addEventListener("click", () => tryLine(viewing.step, []));
required("fill-in").addEventListener("click", () => fillInHand(actor(), viewing.step));
required("take-home").addEventListener("click", openTakingHome);
byId("own-note")?.addEventListener("click", () => openSaving(viewing.step, []));

watch(["story", "step"], () => {
  const replay = replayData();
  const { step } = viewing;
  required("try").hidden = !replay.chances;
  required("fill-in").hidden = !replay.chances || !replay.head || step === replay.steps.length;
});
watch(["story"], () =>
  replayData().chances || replayData().writesPrivately ? fetchBranches() : update({ branches: [] }),
);

/** Opens the line that the address holds, under the title of the saved line that it names. @param {string[]} lines */
async function openAskedLine(lines) {
  const [step, id, engine] = [viewing.step, asked.get("branch"), asked.get("engine")];
  asked.delete("branch"); // The address may have gone on from that line, so it is not opened as saved.
  if (id) await fetchBranches();
  const saved = variations().find((each) => each.id === id);
  const branch = saved ?? (id ? sharedBranch(id, step, lines) : undefined);
  tryLine(step, lines, { branch, engine: engine === "A" || engine === "B" ? engine : "" });
}

const askedLines = asked.get("line")?.split("\n").filter(Boolean);
if (askedLines) openAskedLine(askedLines);
