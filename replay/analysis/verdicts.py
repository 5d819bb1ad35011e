"""Judges one choice: the better line, the chance given up, and a grade."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from replay.analysis.moments import Moment
from replay.engine.advice import Effort, Ranked, rank
from replay.engine.network import engine_spec_of
from replay.engine.search import Node
from replay.rules.game import Choice, Table
from replay.rules.naming import as_typed, exact
from replay.rules.pieces import Piece
from schemas.model.actions import Action
from schemas.model.cards import Card
from schemas.notation.action_lines import write_action
from schemas.wording.messages import Message, say

# The least loss for each grade, worst first. These are Lichess's.
GRADES = {"blunder": 0.15, "mistake": 0.10, "inaccuracy": 0.05}

Step = tuple[Table, Choice]


class Verdict(NamedTuple):
    moment: Moment
    best: Choice | None  # None passes.
    chance: float  # After the best, for the seat that chose.
    loss: float  # The least that the choice gave up, whatever the unseen cards were likely to be.
    lead: float = 0.0  # If it was the best: by how much it beat every option that ends otherwise.
    missed_win: Sequence[Step] = ()  # The certain win that it passed up, with the worst luck.

    @property
    def grade(self) -> str | None:
        least_grade = "inaccuracy" if self.missed_win else None
        return next((name for name, least in GRADES.items() if self.loss >= least), least_grade)


def line_for(table: Table, choice: Choice | None) -> str | None:
    if not choice:
        return None
    action = exact(table, Action(choice.seat, choice.verb), choice.values)
    return write_action(table.spec, as_typed(table, action))


def verdict_on(moment: Moment, effort: Effort, seed: int) -> Verdict | Message | None:
    """A message says why it is not judged. None means that every option came to the same."""
    view, seat = moment.view, moment.seat
    ranked = rank(view, seat, moment.options, effort, seed, examined=[moment.played])
    played = next((each for each in ranked if each.choice == moment.played), None)
    if not played or all(each.node is played.node for each in ranked):
        return None
    loss = round(ranked[0].chance - played.chance, 4)
    best = ranked[0] if loss else played
    is_unscripted = engine_spec_of(view.game).is_unscripted
    for _, choice in (*_nodes(view, played), *_nodes(view, best)):
        if card := next(filter(is_unscripted, _cards_of(choice)), None):
            return say("unjudged.unscripted", card=card.name)
    return Verdict(moment, best.choice, round(best.chance, 4), loss)


def _nodes(view: Table, option: Ranked) -> Iterator[tuple[Node, Choice]]:
    """Each choice of the likeliest line but passes, with where it is made."""
    first = Node(view, False, 0), option.choice
    steps = (first, *((at, to.choice) for at, to in option.node.line()))
    return ((at, choice) for at, choice in steps if choice)


def _cards_of(choice: Choice) -> list[Card]:
    things = (value.card if isinstance(value, Piece) else value for value in choice.values)
    return [thing for thing in things if isinstance(thing, Card)]
