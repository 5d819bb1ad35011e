"""The lawful steps that the search tries from a table, and how unlikely each one is.

A cost of 1 is an ordinary action. The likeliest way is the one whose steps cost least.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product

from replay.rules.game import Choice, Table, Value, When
from replay.rules.lawful import face_up_answers, lawful_choices
from replay.rules.naming import as_typed, exact
from replay.rules.picking import HIDDEN, answer_words, is_private, seats_of
from replay.rules.pieces import Piece
from replay.rules.reducer import is_timely
from schemas.games.spec import OTHER, Slot
from schemas.model.actions import Action
from schemas.model.cards import Card
from schemas.notation.action_lines import Line, write_marked
from schemas.wording.refusals import Refusal

_ACTION = 1.0
_ANSWER = 0.1
_DECLINING = 0.5  # Players take what an optional effect offers.
_POINTLESS = 2.5  # On top, for an action that the engine would not try.
_CALLED_OFF = 6.0  # A fight that is closed without being fought out.
_IDLE = 1.2  # For each card that could still have acted when its turn ended.
_WORTH = 0.01  # Among equal answers, the card that the game's bot values most is picked.

CardsOf = Callable[[str], Sequence[Card | None]]  # For a seat, the hidden cards to try.


class Steps:
    """One game's verbs, sorted by when the search tries them."""

    def __init__(self, table: Table) -> None:
        game = table.game
        self._engine = engine = game.engine_spec
        verbs = [
            verb
            for verb, rule in game.verbs.items()
            if rule.offered and rule.when in (When.OWN_TURN, When.OWN_FIGHT, When.UNDER_WAY)
            # The engine leaves out a verb that changes nothing on the table, such as waiting.
            if not engine or rule.when is not When.OWN_TURN or verb in engine.turn_verbs
        ]
        self._from_hand = [
            verb
            for verb in verbs
            if [param.slot for param in game.spec.verbs[verb].params] == [Slot.IN_HAND]
        ]
        self._on_table = [verb for verb in verbs if verb not in self._from_hand]

    def with_cards(self, table: Table, cards_of: CardsOf) -> Iterator[Choice]:
        """The lawful steps that take one of the given cards from a hand or a deck."""
        if task := table.question:
            if task.effect.zone in HIDDEN and not is_private(task.effect):
                cards = filter(None, cards_of(seats_of(task)[0]))
                yield from _lawful(table, task.seat, "choose", cards)
            return
        for seat, verb in product(_acting(table), self._from_hand):
            if is_timely(table, seat, table.game.verbs[verb].when):
                (param,) = table.spec.verbs[verb].params
                fitting = [
                    card
                    for card in cards_of(seat)
                    if (param.kind in ("", card.kind) if card else param.unseen)
                ]
                yield from _lawful(table, seat, verb, fitting)

    def without_cards(self, table: Table) -> Iterator[Choice]:
        """The lawful steps that show no hidden card."""
        if task := table.question:
            answers: list[Value] = [*answer_words(table.game, task.effect)]
            answers += [None] if task.effect.zone in HIDDEN else face_up_answers(table)
            yield from _lawful(table, task.seat, "choose", answers)
        elif not table.turn:
            yield Choice(table.active, "start")
        else:
            yield from self.with_cards(table, lambda seat: (None,))
            for seat in _acting(table):
                yield from lawful_choices(table, seat, self._on_table)

    def cost(self, table: Table, choice: Choice) -> float:
        seat, verb, values = choice
        if verb == "choose":
            return _cost_of_answer(table, values[0])
        if verb == "end":
            return _IDLE * sum([not (p.resting or p.acted) for p in table.sides[seat].play])
        if verb in ("start", "resolve"):
            return 0.0
        if calls_off(table, choice):
            return _CALLED_OFF
        if self._engine and not self._engine.is_worth_trying(table, choice):
            return _ACTION + _POINTLESS
        return _ACTION


def calls_off(table: Table, choice: Choice) -> bool:
    """Whether a step closes a fight without its being fought out."""
    return choice.verb != "resolve" and table.game.verbs[choice.verb].when is When.OWN_FIGHT


def _acting(table: Table) -> tuple[str, ...]:
    return (table.active, OTHER[table.active]) if table.fight else (table.active,)


def _lawful(table: Table, seat: str, verb: str, values: Iterable[Value]) -> Iterator[Choice]:
    check = table.game.verbs[verb].check
    for value in values:
        try:
            is_lawful = not any(check(table, seat, value))
        except Refusal:
            continue
        if is_lawful:
            yield Choice(seat, verb, (value,))


def _cost_of_answer(table: Table, answer: Value) -> float:
    if answer == "none":
        return _ANSWER + _DECLINING
    card = answer.card if isinstance(answer, Piece) else answer
    if isinstance(card, Card):
        return max(0.0, _ANSWER - _WORTH * table.game.bot.worth(card))
    return _ANSWER


def line_for(table: Table, choice: Choice, inferred: bool = False) -> str:
    """A step as a sheet has it, with a closing `!` if it is a breach, and `?` if `inferred`."""
    action = as_typed(table, exact(table, Action(choice.seat, choice.verb), choice.values))
    is_breach = any(table.game.verbs[choice.verb].check(table, choice.seat, *choice.values))
    return write_marked(table.spec, Line(action, stood=is_breach, inferred=inferred))
