// Filling in a hand from memory. It is stored as a `holds` at that step, and the review is made again.

/** @import { CardJson } from "#server" */
/** @import { Seat } from "../board/state.js" */
import { cardFace } from "../board/face.js";
import { SEATS } from "../board/state.js";
import { closeDialog, openDialog } from "../dialog.js";
import { fill, h, keepingFocus } from "../dom.js";
import { refresh } from "../replay/following.js";
import { replayData } from "../replay/replay_data.js";
import { goTo } from "../replay/stepping.js";
import { update, viewing } from "../replay/viewing.js";
import { call, showProblems, writer } from "../server.js";
import { turnTitle } from "../steps.js";
import { t } from "../words.js";

/** @typedef {CardJson & {label: string, most: number}} Holdable */

const write = writer();

/** @type {(seat: Seat, step: number) => Promise<unknown>} */
export async function fillInHand(seat, step) {
  const { id, head, players, boards, hands, steps, game, ownSeat } = replayData();
  const title = t("fill-in-hand", { player: players[seat] });
  if (!head) return openDialog(title, h("p", t("fill-in-needs-link")));
  const { ok, body } = await call(`/_ui/matches/${id}/holdable/${step}/${seat}`, undefined);
  if (!ok) return openDialog(title, showProblems(body.problems));
  if (viewing.isStepping) goTo(step);
  else update({ step, aside: null }); // The summary stays first, so that the new review is seen to come.
  const [, , certain, maybe] = hands[seat][step];
  const size = boards[step][seat].hand;
  /** @type {Holdable[]} */
  const holdable = body.cards;
  const wasHeldLater = (/** @type {Holdable} */ { key }) => maybe.includes(key);
  const cards = [...holdable.filter(wasHeldLater), ...holdable.filter((card) => !wasHeldLater(card))];
  const named = (/** @type {string[]} */ keys) => keys.flatMap((key) => cards.filter((card) => card.key === key));
  // A hand that was filled in here before is changed, and not added to.
  const earlier = [step + 1, step].find((number) => steps[number - 1]?.line.startsWith(`${seat} holds `));
  /** @type {Holdable[][]} */
  const [proved, added] = earlier ? [[], named(boards[earlier][seat].known)] : [named(certain), []];
  const [held, offered, refused] = [h(".faces"), h(".faces"), h("div", { role: "alert" })];
  const [count, save] = [h("b", { role: "status" }), h("button.primary", { onclick: store }, t("save"))];

  /** @param {() => unknown} change */
  const changing = (change) => () => {
    change();
    keepingFocus(draw);
  };
  function draw() {
    const all = [...proved, ...added];
    const isSpent = (/** @type {Holdable} */ card) =>
      all.length >= size || all.filter((each) => each === card).length >= card.most;
    fill(count, t("hand-count", { known: all.length, size }));
    fill(
      held,
      proved.map((/** @type {CardJson} */ card) => cardFace("span", card)),
      added.map((card, at) =>
        cardFace("button", card, { class: ["supposed"], onclick: changing(() => added.splice(at, 1)) }),
      ),
    );
    fill(
      offered,
      cards.map((card) =>
        cardFace("button", card, {
          disabled: isSpent(card),
          "data-focus": card.key,
          onclick: changing(() => added.push(card)),
        }),
      ),
    );
    save.disabled = !added.length && !earlier;
  }

  async function store() {
    const line = `${seat} holds ${[...proved, ...added].map(({ label }) => label).join(", ")}`;
    const changed = added.length ? { replace: earlier, line } : { retract: earlier };
    const answer = await write(`/api/matches/${id}/corrections`, {
      head,
      changes: [earlier ? changed : { insert_before: step + 1, line }],
    });
    if (answer.ok) closeDialog();
    else fill(refused, showProblems(answer.body.problems));
    await refresh();
    if (answer.ok && !viewing.isStepping) scrollTo({ top: 0 });
  }

  const tab = (/** @type {Seat} */ each) =>
    h("button", { "aria-pressed": String(each === seat), onclick: () => fillInHand(each, step) }, players[each]);
  const when = `${turnTitle(boards[step].turn)}${step ? ` · ${steps[step - 1].caption}` : ""}`;
  draw();
  return openDialog(
    title,
    !ownSeat && h(".pair", SEATS.map(tab)),
    h("small", t("fill-in-help", { when })),
    h(".remembered.stack", { class: [game] }, h(".heading", count, save), held, refused),
    h("div", { class: [game] }, offered),
  );
}
