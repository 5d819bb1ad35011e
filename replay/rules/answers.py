"""The two verbs that close an effect's question: `choose` and `skip`."""

from collections.abc import Iterator, Mapping

from replay.rules.facts import AnswerMissed, Declined, Skipped
from replay.rules.game import Resolution, Rule, Table, Task, When, rule
from replay.rules.hands import check_taking
from replay.rules.moves import card_of, check_arrival
from replay.rules.picking import HIDDEN, answer_words, card_fits, face_up_for, may_pick, seats_of
from replay.rules.pieces import Piece
from schemas.model.cards import Card
from schemas.wording.messages import Message, say, term
from schemas.wording.refusals import Refusal


def open_question(table: Table) -> Task:
    assert table.question, "When.ASKED lets nothing else through"
    return table.question


def wording_of(table: Table, task: Task) -> Message:
    """The question that a task asks, as it would be put to a player."""
    effect, spec = task.effect, table.spec
    source = task.card.name if task.card else term(spec.fight)
    if table.game.ops[effect.name].words or not task.card:
        return say(f"ask.{effect.name}", source=source)
    seats = seats_of(task)
    which = say(
        "ask.which" if len(seats) == 1 else "ask.which-of-either",
        seat=seats[0],
        zone=term(effect.zone or spec.play),
    )
    to = term(effect.to) if effect.to else ""
    stat = term(effect.name if effect.name != "boost" else spec.strength)
    code = effect.name if effect.name in ("move", "rest", "ready") else "boost"
    return say(f"ask.{code}", source=source, which=which, to=to, stat=stat, by=effect.by)


def wrong_answer(table: Table) -> Refusal:
    """The refusal of an answer that does not fit the open question. It lists those that do."""
    task = open_question(table)
    names = [card.name for thing in face_up_for(table, task) if (card := card_of(thing))]
    if table.game.ops[task.effect.name].words:
        names = []
    a_card = [say("a-card-name")] if task.effect.zone in HIDDEN else []
    answers = [*a_card, *dict.fromkeys(names), *map(term, answer_words(table.game, task.effect))]
    return Refusal("wrong-answer", question=wording_of(table, task), answers=answers)


def _check_choice(table: Table, seat: str, answer: Piece | Card | str | None) -> Iterator[Message]:
    task = open_question(table)
    effect = task.effect
    if isinstance(answer, str):
        if answer not in answer_words(table.game, effect):
            raise wrong_answer(table)
        return
    card, owner = card_of(answer), seats_of(task)[0]
    if effect.to == table.spec.play:
        yield from check_arrival(table, owner, card)
    if effect.zone in HIDDEN:
        yield from check_taking(table, owner, card, effect.zone)
        fits = card is None or card_fits(task, card)
    else:
        fits = may_pick(table, task, answer)
    if card and not fits:
        yield say("not-a-candidate", card=card.name)


def _choose(resolution: Resolution, seat: str, answer: Piece | Card | str | None) -> None:
    task = open_question(resolution.table)
    resolution.table.question = None
    if answer == "none":
        resolution.tell(Declined(seat, task.card))
    else:
        resolution.table.game.ops[task.effect.name].run(resolution, task, [answer])


def _check_skip(table: Table, seat: str) -> Iterator[Message]:
    if not table.in_gap:
        yield say("effect-skipped")


def _skip(resolution: Resolution, seat: str) -> None:
    resolution.tell(AnswerMissed(seat) if resolution.table.in_gap else Skipped(seat))
    resolution.table.question = None


ANSWER_VERBS: Mapping[str, Rule] = {
    "choose": rule(When.ASKED, _choose, _check_choice),
    "skip": rule(When.ASKED, _skip, _check_skip, offered=False),
}
