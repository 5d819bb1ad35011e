"""What may come next, found by putting every candidate through the rules' own checks."""

from collections.abc import Iterator, Sequence
from itertools import product

from replay.rules.game import LawfulAction, Value
from replay.rules.naming import exact
from replay.rules.picking import HIDDEN, answer_words, face_up_for
from replay.rules.reducer import untimely
from replay.rules.table import Table
from schemas.games.shape import OTHER, SEATS, Param, Slot
from schemas.model.actions import Action
from schemas.model.cards import Card
from schemas.wording.messages import Message
from schemas.wording.refusals import Refusal


def lawful_actions(
    table: Table, seats: Sequence[str] = SEATS, verbs: Sequence[str] = ()
) -> list[LawfulAction]:
    """Every lawful next action, apart from the lines that are lawful at any point."""
    return [
        LawfulAction(exact(table, action, values), values)
        for action, values, breaches in possible_actions(table, seats, True, verbs)
        if not breaches
    ]


def possible_actions(
    table: Table, seats: Sequence[str] = SEATS, likely: bool = False, verbs: Sequence[str] = ()
) -> Iterator[tuple[Action, tuple[Value, ...], tuple[Message, ...]]]:
    """Each action that is lawful or a breach: its seat and verb, its values, the rules it breaks.

    `likely` spares the checks for cards that a fully known hand rules out. `verbs` narrows them.
    """
    game = table.game
    for seat, verb in product(seats, verbs or game.verbs):
        rule = game.verbs[verb]
        if not rule.offered or untimely(table, seat, rule.when):
            continue
        params = game.shape.verbs[verb].params
        for values in product(*(_candidates(table, seat, p, likely) for p in params)):
            try:
                yield Action(seat, verb), values, tuple(rule.check(table, seat, *values))
            except Refusal:
                continue


def _candidates(table: Table, seat: str, param: Param, likely: bool) -> Sequence[Value]:
    side = table.sides[seat]
    if param.slot is Slot.OWN_IN_PLAY:
        return side.play
    if param.slot is Slot.ENEMY_IN_PLAY:
        return [*table.sides[OTHER[seat]].play, *param.words]
    if param.slot is Slot.IN_HAND:
        cards = side.known if likely and len(side.known) >= side.hand else table.cards
        kinds = (param.kind,) if param.kind else table.game.shape.deck_kinds
        return [*_distinct([card for card in cards if card.kind in kinds]), *[None] * param.unseen]
    task = table.question
    assert task, "the only other slot of an offered verb is an answer"
    words = answer_words(table.game, task.effect)
    if table.game.ops[task.effect.name].words:
        return words
    if task.effect.zone in HIDDEN:
        return [
            *(card for card in table.cards if card.kind in table.game.shape.deck_kinds),
            None,
            *words,
        ]
    return [*face_up_answers(table), *words]


def _distinct(cards: Sequence[Card]) -> list[Card]:
    return list({card.id: card for card in cards}.values())


def face_up_answers(table: Table) -> Sequence[Value]:
    """The open question's face-up candidates. Copies in a pile cannot be told apart, so are one."""
    task = table.question
    if not task or table.game.ops[task.effect.name].words:
        return []
    found = face_up_for(table, task)
    return _distinct([card for card in found if isinstance(card, Card)]) or found


def forced_step(table: Table) -> Action | None:
    """The step that a typist may leave out, if the match is waiting on one."""
    if table.result or not table.active:
        return None
    if question := table.question:
        answers = face_up_answers(table)
        if len(answers) != 1 or question.effect.optional:
            return None
        return exact(table, Action(question.seat, "choose"), answers)
    if table.fight:
        return Action(table.fight.seat, "resolve")
    return None if table.turn else Action(table.active, "start")
