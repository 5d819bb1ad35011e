"""Proves that a seat can win in its present turn, whatever it draws and however its luck falls."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from replay.engine.network import engine_spec_of
from replay.engine.search import gist
from replay.engine.successors import Branching, Chooser, Fork, Step
from replay.rules.game import Choice, Table
from replay.rules.picking import seats_of
from schemas import limits
from schemas.games.spec import OTHER
from schemas.wording.refusals import Refusal

_TRIES_TO_SHORTEN = 200
_DEEPEST = 60


class Proof(NamedTuple):
    line: list[Step] | None  # None if no win was found. It shows the worst of any luck.
    gave_up: bool = False  # The search ran out of tries, so there may be a win all the same.


def certain_win(view: Table, seat: str, tries: int, likely: Sequence[Choice] = ()) -> Proof:
    """A short certain win. The `likely` choices are tried first, in their order."""
    search = _Search(view, seat, tries, likely)
    line = search.win_from(view, _DEEPEST)
    if line is None:
        return Proof(None, search.has_given_up)
    search.tries = min(search.tries, _TRIES_TO_SHORTEN)  # The first win found may wander.
    while line and (shorter := search.win_from(view, len(line) - 1)):
        line = shorter
    return Proof(line)


def certain_win_by(view: Table, choice: Choice, tries: int, likely: Sequence[Choice] = ()) -> Proof:
    """A certain win that begins with this choice."""
    search = _Search(view, choice.seat, tries, likely)
    line = search.win_by(view, choice, _DEEPEST)
    return Proof(line, line is None and search.has_given_up)


class _Search:
    """A card that is drawn stays unknown, so no line counts on one."""

    def __init__(self, view: Table, seat: str, tries: int, likely: Sequence[Choice]) -> None:
        self.tries = tries  # The reducer has no clock, so time is bounded by a count of actions.
        self._seat, self._turn = seat, view.turn
        self._engine_spec, self._branching = engine_spec_of(view.game), Branching(view, seat, 0, 0)
        self._places = {choice.key: -place for place, choice in enumerate(likely[::-1], 1)}
        self._lost: dict[Hashable, int] = {}  # Positions with no win in that many actions.

    @property
    def has_given_up(self) -> bool:
        return self.tries <= 0

    def win_from(self, table: Table, left: int) -> list[Step] | None:
        """A win in at most `left` actions."""
        if table.result:
            return [] if table.result.winner == self._seat else None
        if table.turn != self._turn or not left or not self._engine_spec.may_win_now(table):
            return None
        if self._lost.get(position := gist(table), 0) >= left or not (fork := self._fork(table)):
            return None
        line: list[Step] | None = None
        for _, options in fork.sets:
            choices = sorted(filter(None, options), key=lambda c: self._places.get(c.key, 0))
            if (line := self._win_among(table, choices, fork.chooser, left)) is None:
                self._lost[position] = left
                break
        return line

    def _win_among(
        self, table: Table, choices: Sequence[Choice], chooser: Chooser, left: int
    ) -> list[Step] | None:
        """One of the seat's own choices must win. Of luck's or the enemy's, every one must."""
        line = None
        for choice in choices:
            line = self.win_by(table, choice, left)
            if (line is not None) == (chooser is Chooser.SEAT):
                break
        return line

    def win_by(self, table: Table, choice: Choice, left: int) -> list[Step] | None:
        if self.has_given_up or self._engine_spec.text_used(choice):
            return None
        self.tries -= 1
        try:
            (after,) = self._branching.outcomes(table, choice, 0)
        except Refusal:  # A user's scripts that never end.
            self.tries -= limits.EFFECTS_PER_ACTION // 10
            return None
        if after.cause and self._engine_spec.is_unscripted(after.cause.card):
            return None
        rest = self.win_from(after, left - 1)
        return None if rest is None else [(table, choice), *rest]

    def _fork(self, table: Table) -> Fork | None:
        """What may come next. None in a fight that a card from the enemy's hand could change."""
        enemy, task = OTHER[self._seat], table.question
        if table.fight and self._engine_spec.fight_verbs:
            return None
        if task and task.effect.zone == "deck" and seats_of(task)[0] == task.seat == enemy:
            pool = {card.id: card for card in self._branching.unseen.pool(table, enemy)}
            surprises = filter(self._engine_spec.is_surprise, pool.values())
            picks = [Choice(enemy, "choose", (card,)) for card in (*surprises, None)]
            return Fork(Chooser.LUCK, [(1, picks)])
        return self._branching.fork(table, False)
