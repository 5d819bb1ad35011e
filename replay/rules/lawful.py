"""Finds the lawful next actions, by putting every candidate through the rules' own checks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from replay.rules.game import Choice, LawfulAction, Rule, Table, Value
from replay.rules.naming import exact
from replay.rules.picking import HIDDEN, answer_words, face_up_for
from replay.rules.reducer import is_timely
from schemas.games.spec import OTHER, SEATS, Param, Slot
from schemas.model.actions import Action
from schemas.model.cards import Card
from schemas.wording.messages import Message
from schemas.wording.refusals import Refusal


def lawful_actions(
    table: Table, seats: Sequence[str] = SEATS, verbs: Sequence[str] = ()
) -> list[LawfulAction]:
    """Every lawful next action, apart from the lines that are lawful at any point."""
    return [
        LawfulAction(exact(table, Action(seat, verb), values), values)
        for each in seats
        for seat, verb, values in lawful_choices(table, each, verbs or tuple(table.game.verbs))
    ]


def lawful_choices(
    table: Table, seat: str, verbs: Sequence[str], certain: bool = False
) -> list[Choice]:
    """A seat's lawful actions with the given verbs.

    With `certain`, only cards that are known to be in the hand are tried.
    """
    side = table.sides[seat]
    is_known = len(side.known) >= side.hand
    hand = side.known if certain or is_known else table.cards
    return [
        Choice(seat, verb, values)
        for verb, rule, values in _candidates(table, seat, verbs, hand, not (certain and is_known))
        if _passes(rule, table, seat, values)
    ]


def _passes(rule: Rule, table: Table, seat: str, values: tuple[Value, ...]) -> bool:
    """Whether an action breaks no rule. Checking stops at the first breach."""
    try:
        for _ in rule.check(table, seat, *values):
            return False
    except Refusal:
        return False
    return True


def possible_actions(
    table: Table, seats: Sequence[str] = SEATS, verbs: Sequence[str] = ()
) -> Iterator[tuple[Action, tuple[Value, ...], tuple[Message, ...]]]:
    """Every action that is lawful or a breach, with its values and the rules that it breaks."""
    for seat in seats:
        tried = _candidates(table, seat, verbs or tuple(table.game.verbs), table.cards, True)
        for verb, rule, values in tried:
            try:
                yield Action(seat, verb), values, tuple(rule.check(table, seat, *values))
            except Refusal:
                continue


def _candidates(
    table: Table, seat: str, verbs: Sequence[str], hand: Iterable[Card], unseen: bool
) -> Iterator[tuple[str, Rule, tuple[Value, ...]]]:
    """Every timely verb, with each combination of values for its parameters.

    `hand` is the cards to try from the hand, and `unseen` says whether to try a `?` from it too.
    """
    game = table.game
    for verb in verbs:
        rule = game.verbs[verb]
        if rule.offered and is_timely(table, seat, rule.when):
            params = game.spec.verbs[verb].params
            for values in product(*[_values(table, seat, p, hand, unseen) for p in params]):
                yield verb, rule, values


def _values(
    table: Table, seat: str, param: Param, hand: Iterable[Card], unseen: bool
) -> Sequence[Value]:
    if param.slot is Slot.OWN_IN_PLAY:
        return table.sides[seat].play
    if param.slot is Slot.ENEMY_IN_PLAY:
        return [*table.sides[OTHER[seat]].play, *param.words]
    kinds = (param.kind,) if param.kind else table.game.spec.deck_kinds
    if param.slot is Slot.IN_HAND:
        held = _distinct([card for card in hand if card.kind in kinds])
        return [*held, None] if param.unseen and unseen else held
    task = table.question
    assert task, "the only other slot of an offered verb is an answer"
    words = answer_words(table.game, task.effect)
    if table.game.ops[task.effect.name].words:
        return words
    if task.effect.zone in HIDDEN:
        return [*(card for card in table.cards if card.kind in kinds), None, *words]
    return [*face_up_answers(table), *words]


def _distinct(cards: Sequence[Card]) -> list[Card]:
    return list({card.id: card for card in cards}.values())


def face_up_answers(table: Table) -> Sequence[Value]:
    """The face-up cards that can answer the open question. Copies in a pile count as one."""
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
        # Once a gap has been adjusted, the adjustments already show what the effect did.
        if len(answers) != 1 or question.effect.optional or table.is_caught_up:
            return None
        return exact(table, Action(question.seat, "choose"), answers)
    if table.fight:
        return Action(table.fight.seat, "resolve")
    return None if table.turn else Action(table.active, "start")
