"""What the engine made of one choice: the best option, the chance given up, and a grade."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.analysis.moments import Moment
from replay.engine.successors import Step
from replay.rules.game import Choice, Table
from replay.rules.naming import as_typed, exact
from schemas.model.actions import Action
from schemas.notation.action_lines import write_action
from schemas.wording.messages import Message

# The least loss for each grade, worst first. These are Lichess's.
GRADES = {"blunder": 0.15, "mistake": 0.10, "inaccuracy": 0.05}
ABOUT_AS_GOOD = GRADES["inaccuracy"] / 2


class Verdict(NamedTuple):
    moment: Moment
    best: Choice | None  # None passes.
    chance: float  # After the best, for the seat that chose.
    loss: float  # The least that the choice gave up, whatever the unseen cards were likely to be.
    lead: float = 0.0  # If it was the best: by how much it beat every option that ends otherwise.
    missed_win: Sequence[Step] = ()  # The certain win that it passed up, with the worst luck.
    hidden_loss: float = 0.0  # How much more it may have given up, by what the record lacks.
    # If the better move is a card from the hand that the record does not name: its verb.
    from_hand: str = ""

    @property
    def grade(self) -> str | None:
        least_grade = "inaccuracy" if self.missed_win else None
        return next((name for name, least in GRADES.items() if self.loss >= least), least_grade)


class Unjudged(NamedTuple):
    moment: Moment
    cause: Message
    hidden_loss: float | None = None  # How much it may have given up. None if there is no telling.


Finding = Verdict | Unjudged


def line_for(table: Table, choice: Choice | None) -> str | None:
    if not choice:
        return None
    action = exact(table, Action(choice.seat, choice.verb), choice.values)
    return write_action(table.spec, as_typed(table, action))
