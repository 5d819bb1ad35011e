"""Finds turns that could have been won with face-up cards alone, by search through the reducer."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from replay._lawful import lawful_actions
from replay._match import Match
from replay._naming import as_typed
from replay._picking import HIDDEN
from replay._reducer import apply, game_of
from replay._table import Table
from schemas._actions import Action
from schemas._messages import Refusal

# The reducer has no clock, so time is bounded by counting actions tried: about a second in all.
_TRIES_PER_TURN = 1_500
_TRIES_PER_MATCH = 8_000
_DEEPEST = 60
_UNSTORED = 2**31


class MissedWin(NamedTuple):
    turn: int
    seat: str
    step: int  # The last step after which the win was still there.
    line: list[Action]  # Where luck comes into it, the line shows the worst, and still wins.


def missed_wins(match: Match) -> Iterator[MissedWin]:
    if match.needs_repair or not game_of(match.start).review.within_reach:
        return
    positions: dict[int, list[tuple[int, Table]]] = {}
    for number, frame in enumerate(match.frames, 1):
        positions.setdefault(frame.table.turn, []).append((number, frame.table))
    left = _TRIES_PER_MATCH
    for turn, tables in positions.items():
        seat, decided = tables[0][1].active, match.table.result
        is_played_out = turn < match.table.turn or (decided and decided.winner != seat)
        # Handing the turn to an opponent who cannot draw wins too.
        is_won_at_once = (
            decided and decided.winner == seat and tables[-1][0] + 1 >= len(match.frames)
        )
        if not turn or not is_played_out or is_won_at_once:
            continue
        search = _Search(seat, turn, min(left, _TRIES_PER_TURN))
        for number, table in reversed(tables):
            if not table.fight and not table.result and (line := search.win_from(table)):
                yield MissedWin(turn, seat, number, line)
                break
        left -= search.tried


class _Search:
    def __init__(self, seat: str, turn: int, tries: int) -> None:
        self.seat, self.turn, self.tries = seat, turn, tries
        self.tried = 0
        self.lost: set[Hashable] = set()

    def win_from(self, table: Table, depth: int = 0) -> list[Action] | None:
        if table.result:
            return [] if table.result.winner == self.seat else None
        game, question, side = game_of(table), table.question, table.sides[self.seat]
        assert game.review.within_reach
        if table.turn != self.turn or depth > _DEEPEST or not game.review.within_reach(table):
            return None
        if question and (question.seat != self.seat or question.effect.zone in HIDDEN):
            return None
        position = (
            *(piece[2:] for piece in table.pieces),
            *side.tracks.values(),
            *sorted(side.tally.items()),
            *(
                (task.effect, task.piece and task.piece.by)
                for task in (question, *table.queue)
                if task
            ),
            len(table.booked),
        )
        if position in self.lost:
            return None
        actions = [o.action for o in lawful_actions(table, (self.seat,), game.review.face_up_verbs)]
        is_luck = bool(question and game.ops[question.effect.name].by_chance)
        line = None
        for action in actions:
            line = self._after(table, action, depth)
            if (line is None) == is_luck:  # Luck must win either way; a choice, in one.
                break
        if line is None:
            self.lost.add(position)
        return line

    def _after(self, table: Table, action: Action, depth: int) -> list[Action] | None:
        if self.tried >= self.tries:
            return None
        self.tried += 1
        try:
            rest = self.win_from(apply(table, action, _UNSTORED + depth).table, depth + 1)
        except Refusal:  # A user's scripts that never end.
            return None
        return None if rest is None else [as_typed(table, action), *rest]
