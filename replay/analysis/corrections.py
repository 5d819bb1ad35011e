"""The parts of a record that may have a gap which nobody marked.

A scorer who misses some play often just ends the turn, and puts the table right afterwards. No
player should be blamed for what the record lacks.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from replay.analysis.gaps import is_of_gap
from replay.match.frames import Frame
from replay.match.playthrough import Playthrough
from replay.rules.facts import Moved
from replay.rules.pieces import Piece
from schemas.games.spec import SEATS

_FOLLOW_UPS = ("choose", "resolve", "holds")
_NO_MOVES = ("start", "choose", "end", "concede")


class _Turn(NamedTuple):
    seat: str
    steps: range
    is_empty: bool  # The record has nothing in it but its end.
    brings_a_card: bool  # A card came from the hand into play.


def corrections(match: Playthrough) -> list[int]:
    """The steps that adjust the table with neither a card's text nor a marked gap to explain it."""
    found, has_text = [], False
    for number, frame in enumerate(match.frames, 1):
        verb, table = frame.step.action.verb, frame.before
        if verb in table.spec.adjustments:
            if not (table.cause or table.in_gap or has_text):
                found.append(number)
        elif verb not in _FOLLOW_UPS:
            has_text = _uses_unscripted_card(frame)
    return found


def _uses_unscripted_card(frame: Frame) -> bool:
    engine_spec = frame.table.game.engine_spec
    if not engine_spec:
        return False
    in_play = (value.card for value in frame.values if isinstance(value, Piece))
    return bool(engine_spec.text_used(frame.choice)) or any(map(engine_spec.is_unscripted, in_play))


def steps_near_corrections(match: Playthrough) -> set[int]:
    """The steps that a correction puts in doubt.

    They begin with the corrected seat's previous turn, or with the first of a run of its empty
    turns. They end with the correction, or with its turn if it may stand for a move of that turn.
    A card that is put into play also puts in doubt the seat's latest turn in which none was played.
    """
    turns, doubted, last_moves = list(_turns(match)), set[int](), list(_last_moves(match))
    for number in corrections(match):
        frame = match.frames[number - 1]
        seat, is_entry = frame.step.action.seat, _is_from_hand_into_play(frame)
        begun = turns[: bisect_right(turns, number, key=lambda turn: turn.steps.start)]
        earlier = [turn for turn in begun if turn.seat == seat and number not in turn.steps]
        if is_entry and (lacking := [turn for turn in earlier if not turn.brings_a_card]):
            doubted.update(lacking[-1].steps)
        while len(earlier) > 1 and earlier[-1].is_empty and earlier[-2].is_empty:
            earlier.pop()
        doubted.update(range(earlier[-1].steps.start if earlier else 1, number + 1))
        is_on_turn = begun and begun[-1].seat == seat
        if is_on_turn and (is_entry or _may_be_a_move(begun, last_moves[number - 1])):
            doubted.update(begun[-1].steps)
    return doubted


def _last_moves(match: Playthrough) -> Iterator[int]:
    """For each step, the latest so far in which a seat made a move, or 0."""
    latest = 0
    for number, frame in enumerate(match.frames, 1):
        verb = frame.step.action.verb
        if frame.table.game.verbs[verb].offered and verb not in _NO_MOVES and frame.before.turn:
            latest = number
        yield latest


def _may_be_a_move(turns: Sequence[_Turn], last_move: int) -> bool:
    """Whether a correction of the seat on turn may stand for a move of that turn, the last given.

    It does not if it sets up a position, or follows at once on the other seat's empty turn.
    """
    follows_empty_turn = len(turns) > 1 and turns[-2].is_empty
    return bool(last_move) and (last_move in turns[-1].steps or not follows_empty_turn)


def _is_from_hand_into_play(frame: Frame) -> bool:
    moves = (fact for fact in frame.facts if isinstance(fact, Moved))
    return any((each.source, each.to) == ("hand", frame.table.spec.play) for each in moves)


def unlogged_steps(match: Playthrough) -> set[int]:
    """The steps of empty turns that were more likely not logged than passed."""
    turns, corrected = list(_turns(match)), corrections(match)
    return {
        step
        for seat in SEATS
        for turn in _unlogged(match, [each for each in turns if each.seat == seat], corrected)
        for step in turn.steps
    }


def _unlogged(match: Playthrough, turns: Sequence[_Turn], corrected: Sequence[int]) -> list[_Turn]:
    """Those of one seat's empty turns that the rest of the record does not bear out."""
    if not (empty := [turn for turn in turns if turn.is_empty]):
        return []
    seat, result = empty[0].seat, match.result
    actions = [frame.step.action for frame in match.frames]
    is_never_followed = all(each.verb in _NO_MOVES for each in actions if each.seat == seat)
    if is_never_followed and len(empty) > 1:
        return empty
    last = [*takewhile(lambda turn: turn.is_empty, reversed(turns))]
    has_faded = result and not is_played_out(match) and (len(last) > 1 or result.winner == seat)
    latest = max((step for step in corrected if actions[step - 1].seat == seat), default=0)
    return [turn for turn in empty if turn.steps[-1] < latest or (has_faded and turn in last)]


def is_played_out(match: Playthrough) -> bool:
    """Whether the recorded moves themselves decided the match."""
    return bool(match.table.result and match.table.result.reason != "concession")


def _turns(match: Playthrough) -> Iterator[_Turn]:
    for turn, group in groupby(enumerate(match.frames, 1), lambda each: each[1].before.turn):
        numbers, frames = zip(*group, strict=True)
        if turn and any(each.step.action.verb not in ("concede", "holds") for each in frames):
            steps = range(numbers[0], numbers[-1] + 1)
            yield _Turn(
                frames[0].before.active,
                steps,
                _is_empty(frames),
                any(map(_is_from_hand_into_play, frames)),
            )


def _is_empty(frames: Sequence[Frame]) -> bool:
    """Whether a turn only ended. Adjustments to the other seat belong to that seat's turns."""
    own = [each for each in frames if each.step.action.seat == each.before.active]
    verbs = {each.step.action.verb for each in own} - {"choose"}
    return verbs == {"end"} and not any(map(is_of_gap, frames))
