// What may be tapped on a sketch. Where a figure is not known, a tap that it might allow is offered.

/** @import { HandOfferJson } from "#server" */
/** @import { Task } from "./pending.js" */
/** @import { Move, Sketch, Value } from "./sketch.js" */
import { otherSeat, SEATS } from "../board/state.js";
import { isKnown } from "../board/unknown.js";
import { t } from "../words.js";
import { bareLabel } from "./notation.js";
import { headOf, passOver, piecesFor, pileFor, reachOf, seek } from "./pending.js";
import { paramsOf, recording, setting } from "./setting.js";

const HAND_VERBS = setting.verbs.filter(({ params }) => params[0]?.slot === "IN_HAND").map(({ name }) => name);

/** The sketch as the next move would find it, were no question answered first. @param {Sketch} sketch */
function pastQuestions(sketch) {
  const ahead = sketch.copy();
  while (headOf(ahead)) passOver(ahead, true);
  return ahead;
}

/** The cards that each hand could hold, with the acting seat's first. @type {(sketch: Sketch, stored: HandOfferJson[]) => HandOfferJson[]} */
export function handsOf(sketch, stored) {
  const { table, cards } = pastQuestions(sketch);
  return [table.active, otherSeat(table.active)].flatMap((seat) =>
    HAND_VERBS.map((verb) => {
      const [{ kind, unseen }] = paramsOf(verb);
      const listed = stored.find((hand) => hand.listed && hand.seat === seat && hand.verb === verb);
      const fits = Object.values(cards).filter((card) => (kind ? card.kind === kind : card.kind !== setting.leader));
      return listed ?? { seat, verb, listed: false, cards: [...(unseen ? [null] : []), ...fits.map(({ key }) => key)] };
    }),
  );
}

/** @type {(sketch: Sketch, task: Task, hands: HandOfferJson[]) => Value[]} */
function answersTo(sketch, task, hands) {
  const [{ play, pile }, [owner]] = [setting.zones, reachOf(task)];
  const side = sketch.table[owner];
  const unseen = hands.flatMap((hand) => (hand.seat === owner ? hand.cards : []));
  const ofKind = unseen.filter((key) => key && [sketch.cards[key].kind, ""].includes(task.kind));
  const cards = () => {
    if (task.zone === play) return piecesFor(sketch, task).map(({ id }) => id);
    if (task.zone === pile) return [...pileFor(sketch, task), ...(isKnown(side, "pile") ? [] : ofKind)];
    return task.zone ? [...(task.to === play ? [] : [null]), ...ofKind] : [];
  };
  return [...new Set([...task.words, ...cards()])];
}

/**
 * The first question that may be open, or may follow the open fight, and that the scorer has not closed.
 * @param {Sketch} sketch
 * @param {HandOfferJson[]} hands
 * @param {string} moment Tells these questions' ids from those after any other move.
 * @param {Set<string | undefined>} closed
 */
export function nextQuestion(sketch, hands, moment, closed) {
  const ahead = sketch.copy();
  let met = 0;
  const task = seek(ahead, (each) => !closed.has(`${moment} ${++met}`) && answersTo(ahead, each, hands).length > 0);
  if (!task) return null;
  const { seat, card, name } = task;
  const general = name in (recording.answers ?? {}) ? t("turned-over") : t("unknown.question");
  return {
    seat,
    id: `${moment} ${met}`,
    text: task.text ?? (card ? t("may-ask", sketch.cards[card]) : general),
    answers: answersTo(ahead, task, hands).map((value) => ({ seat, verb: "choose", on: [value] })),
  };
}

/** @type {(sketch: Sketch, hands: HandOfferJson[]) => Move[]} */
export function likelyMoves(now, hands) {
  const sketch = pastQuestions(now);
  const { table, cards, spent } = sketch;
  const [seat, enemies] = [table.active, table[otherSeat(table.active)].play];
  /** @type {(verb: string, ...on: Value[]) => Move} */
  const own = (verb, ...on) => ({ seat, verb, on });
  const fromHands = hands.flatMap((hand) => {
    const isDue = hand.seat === seat && !spent.has(hand.verb);
    const couldUse = (/** @type {string | null} */ key) =>
      key && recording.couldUse ? recording.couldUse(sketch, hand.seat, hand.verb, cards[key]) : isDue;
    return hand.cards.filter(couldUse).map((key) => ({ seat: hand.seat, verb: hand.verb, on: [key] }));
  });
  const alone = setting.verbs.filter(
    ({ params, adjusts }) => !adjusts && String(params.map(({ slot }) => slot)) === "OWN_IN_PLAY",
  );
  const ofPieces = table[seat].play
    .filter((piece) => !piece.resting || !isKnown(piece, "resting"))
    .flatMap(({ id }) => [
      ...alone.map(({ name }) => own(name, id)),
      ...recording.attacks.flatMap((verb) =>
        [...enemies.map((enemy) => enemy.id), ...paramsOf(verb)[1].words].map((at) => own(verb, id, at)),
      ),
    ]);
  // Text that is used as a verb of its own may not need its card to be ready.
  const ofTexts = table[seat].play.flatMap(({ id, card }) =>
    alone.filter(({ name }) => name in cards[card].written).map(({ name }) => own(name, id)),
  );
  const bare = (recording.bare?.(sketch) ?? []).filter((verb) => !spent.has(verb));
  const leaders = SEATS.filter((each) => table[each].leader).map((each) => ({
    seat: each,
    verb: setting.leader,
    on: [],
  }));
  const due = ["end", table.turn ? [] : "start", table.fight ? "resolve" : [], bare].flat();
  const beforeStart = table.turn ? [] : bare.map((verb) => ({ seat: otherSeat(seat), verb, on: [] }));
  return [...fromHands, ...ofPieces, ...ofTexts, ...leaders, ...due.map((verb) => own(verb)), ...beforeStart];
}

/** How lines name each piece: now, and once any open fight is over. @param {Sketch} sketch */
export function labelsOf(sketch) {
  const [{ table, cards }, after] = [sketch, sketch.copy()];
  seek(after, () => false);
  /** @type {(stays: (id: number) => unknown) => Record<number, string>} */
  const labels = (stays) =>
    Object.fromEntries(
      SEATS.flatMap((seat) =>
        table[seat].play.map((piece, _, play) => {
          const copies = play.filter((each) => each.card === piece.card && (each === piece || stays(each.id)));
          return [piece.id, bareLabel(cards[piece.card]) + (copies.length > 1 ? `#${copies.indexOf(piece) + 1}` : "")];
        }),
      ),
    );
  return { labels: labels(() => true), labelsAfterFight: labels((id) => after.piece(id)) };
}
