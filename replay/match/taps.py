"""Runs of adjustments, and the script that would do what they did."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from replay.match.card_uses import Use
from replay.match.frames import Frame
from replay.rules.pieces import Piece
from schemas.model.cards import Card

Written = dict[str, dict[str, Any]]  # One effect, as a card file has it.
_ANSWERS = ("choose", "skip")


class Taps(NamedTuple):
    """A run of adjustments with one cause, or with none."""

    frames: Sequence[Frame]
    first: int  # The index of its first step.
    follows: int  # The index of the last step before it that is an action of the game.


def is_adjustment(frame: Frame) -> bool:
    verb = frame.step.action.verb
    return verb in frame.table.spec.adjustments and verb != "holds" and not frame.unfit


def runs_of_taps(frames: Sequence[Frame]) -> list[Taps]:
    runs: list[Taps] = []
    follows, is_open = 0, False
    for at, frame in enumerate(frames):
        verb = frame.step.action.verb
        if is_adjustment(frame):
            if is_open:
                runs[-1] = runs[-1]._replace(frames=[*runs[-1].frames, frame])
            else:
                runs.append(Taps([frame], at, follows))
            is_open = True
        elif verb != "holds" and not frame.unfit:
            is_open = False
            if verb not in _ANSWERS and not _only_marks_cause(frame):
                follows = at
    return runs


def _only_marks_cause(frame: Frame) -> bool:
    rule = frame.table.game.verbs[frame.step.action.verb]
    return not rule.offered and bool(frame.table.cause)


def effects_of(frames: Sequence[Frame], card: Card, use: Use) -> list[Written]:
    """The script that would do what these adjustments did."""
    effects: list[Written] = []
    for _, alike in groupby(frames, key=_kind_of_change):
        effects += _effects_of_alike(list(alike), card, use)
    return effects


def _kind_of_change(frame: Frame) -> object:
    action, (first, *rest) = frame.step.action, frame.values
    if isinstance(first, str):  # A track, whatever it was set to.
        return action.seat, first
    return action.seat, action.verb, first is None, rest


def _effects_of_alike(frames: Sequence[Frame], card: Card, use: Use) -> list[Written]:
    """The effects for adjustments that differ only in the card that they were made to."""
    table, action = frames[0].before, frames[0].step.action
    thing, *rest = frames[0].values
    side: dict[str, Any] = {} if action.seat == use.seat else {"side": "enemy"}
    if isinstance(thing, str):
        by = frames[-1].table.sides[action.seat].tracks[thing]
        by -= table.sides[action.seat].tracks[thing]
        return [{thing: {**side, "by": by}}] if by and thing in table.spec.own_effects else []
    is_in_pile = use.when in table.spec.pile_triggers
    if isinstance(thing, Piece):
        return _effects_on_pieces(frames, None if is_in_pile else use.piece, side)
    counted = {("deck", "hand"): "draw", ("hand", "deck"): "bury"}.get((str(rest[0]), str(rest[1])))
    if counted and thing is None:
        return [{counted: {**side, "by": len(frames)}}]
    moved = {"from": rest[0], "to": rest[1]}
    may_be_itself = not side and rest[0] == table.spec.pile and rest[1] != table.spec.play
    return [
        {"move": moved}
        if may_be_itself and is_in_pile and frame.values[0] == card
        else {"move": {"pick": "ask", **side, **moved}}
        for frame in frames
    ]


def _effects_on_pieces(
    frames: Sequence[Frame], itself: Piece | None, side: Mapping[str, Any]
) -> list[Written]:
    table, action, values = frames[0].before, frames[0].step.action, frames[0].values
    settings: dict[str, Any] = {}
    if action.verb == "move":
        settings = {"to": values[2]}
    elif action.verb == "boost":
        settings = ({"until": "fight"} if table.fight else {}) | {"by": values[1]}
    picked = [value.identity for f in frames if isinstance(value := f.values[0], Piece)]
    in_play = [piece.identity for piece in table.sides[action.seat].play]
    if len(picked) > 1 and sorted(picked) == sorted(in_play):
        return [{action.verb: {"pick": "all", **side, **settings}}]
    return [
        {action.verb: settings}
        if itself and identity == itself.identity
        else {action.verb: {"pick": "ask", **side, **settings}}
        for identity in picked
    ]
