"""Finds turns that could have been won with face-up cards alone, by search through the reducer."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from replay.analysis.gaps import unseen_turns
from replay.match.replayed import ReplayedMatch
from replay.rules.game import Table
from replay.rules.lawful import lawful_actions
from replay.rules.naming import as_typed
from replay.rules.picking import HIDDEN
from replay.rules.reducer import UNSTORED, apply
from schemas import limits
from schemas.model.actions import Action
from schemas.wording.refusals import Refusal

# The reducer has no clock, so time is bounded by counting actions tried: seconds at worst.
_TRIES_PER_TURN = 1_500
_TRIES_PER_MATCH = 12_000
_TRIES_TO_SHORTEN = 200
_FACTS_PER_TRY = 10  # An action that sets off a long script counts as several.
_DEEPEST = 60


class MissedWin(NamedTuple):
    turn: int
    seat: str
    step: int  # The last step after which the win was still there.
    line: list[Action]  # Where luck comes into it, the line shows the worst, and still wins.


def missed_wins(match: ReplayedMatch) -> Iterator[MissedWin]:
    if match.needs_repair or not match.start.game.measures.within_reach:
        return
    positions: dict[int, list[tuple[int, Table]]] = {}
    for number, frame in enumerate(match.frames, 1):
        if frame.step.action.verb in frame.table.spec.adjustments:
            # It may have mended a wrong table, or been a text that we cannot run: no one's choice.
            positions.pop(frame.table.turn, None)
        positions.setdefault(frame.table.turn, []).append((number, frame.table))
    left, unseen = _TRIES_PER_MATCH, unseen_turns(match)
    for turn, tables in positions.items():
        seat, decided = tables[0][1].active, match.table.result
        is_played_out = turn < match.table.turn or (decided and decided.winner != seat)
        # Handing the turn to an opponent who cannot draw wins too.
        is_won_at_once = (
            decided and decided.winner == seat and tables[-1][0] + 1 >= len(match.frames)
        )
        if not turn or turn in unseen or not is_played_out or is_won_at_once:
            continue
        search = _Search(seat, turn, min(left, _TRIES_PER_TURN))
        for number, table in reversed(tables):
            if not table.fight and not table.result and (line := search.shortest_win(table)):
                yield MissedWin(turn, seat, number, line)
                break
        left -= search.tried


class _Search:
    def __init__(self, seat: str, turn: int, tries: int) -> None:
        self.seat, self.turn, self.tries = seat, turn, tries
        self.tried = 0
        self.lost: dict[Hashable, int] = {}  # Positions with no win in that many actions.

    def shortest_win(self, table: Table) -> list[Action] | None:
        """The first win found may wander, so a few more tries go on looking for a shorter one."""
        line = self._win_from(table, _DEEPEST)
        if line:
            self.tries = min(self.tries, self.tried + _TRIES_TO_SHORTEN)
        while line and (shorter := self._win_from(table, len(line) - 1)):
            line = shorter
        return line

    def _win_from(self, table: Table, left: int) -> list[Action] | None:
        """A win in at most `left` actions."""
        if table.result:
            return [] if table.result.winner == self.seat else None
        game, question = table.game, table.question
        assert game.measures.within_reach
        if table.turn != self.turn or not left or not game.measures.within_reach(table):
            return None
        if question and (question.seat != self.seat or question.effect.zone in HIDDEN):
            return None
        position = _position(table)
        if self.lost.get(position, 0) >= left:
            return None
        actions = [
            o.action for o in lawful_actions(table, (self.seat,), game.measures.face_up_verbs)
        ]
        is_luck = bool(question and game.ops[question.effect.name].by_chance)
        line = None
        for action in actions:
            line = self._after(table, action, left)
            if (line is None) == is_luck:  # Luck must win either way; a choice, in one.
                break
        if line is None:
            self.lost[position] = left
        return line

    def _after(self, table: Table, action: Action, left: int) -> list[Action] | None:
        if self.tried >= self.tries:
            return None
        try:
            applied = apply(table, action, UNSTORED + left)
        except Refusal:  # A user's scripts that never end.
            self.tried += limits.EFFECTS_PER_ACTION // _FACTS_PER_TRY
            return None
        self.tried += 1 + len(applied.facts) // _FACTS_PER_TRY
        if applied.table.cause:  # A card with no script: we cannot know what using it does.
            return None
        rest = self._win_from(applied.table, left - 1)
        return None if rest is None else [as_typed(table, action), *rest]


def _position(table: Table) -> Hashable:
    """What the rest of a turn can depend on, whatever the order of the actions that led to it."""
    waiting = (table.question, *table.queue, None, *table.booked)
    return (
        *((piece.identity, piece.state) for piece in table.pieces),
        *(
            (
                side.hand,
                side.deck,
                len(side.pile),
                *side.tracks.values(),
                *sorted(side.tally.items()),
            )
            for side in table.sides.values()
        ),
        *(task and (task.effect, task.piece and task.piece.identity) for task in waiting),
    )
