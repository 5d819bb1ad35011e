"""Which turns and tables of a match were not seen. Reviews and statistics leave those out."""

from collections.abc import Iterator

from replay.match.frames import Frame
from replay.match.playthrough import Playthrough
from replay.rules.facts import Moved
from replay.rules.game import Table
from schemas.model.cards import Card


def is_of_gap(frame: Frame) -> bool:
    """Whether a step opens a gap, lies in one, or is marked as worked out."""
    return frame.before.in_gap or frame.table.in_gap or frame.step.inferred


def unseen_turns(match: Playthrough) -> dict[int, int]:
    """Each turn that was not seen in full, with the number of its first step that was not."""
    turns: dict[int, int] = {}
    for number, frame in enumerate(match.frames, 1):
        if is_of_gap(frame):
            turns.setdefault(frame.before.turn, number)
    return turns


def unseen_starts(match: Playthrough) -> set[int]:
    """The turns whose first table nobody saw, because it lies between two unseen stretches."""
    turns, earlier = set[int](), None
    for frame in match.frames:
        if frame.step.action.verb == "holds":
            continue
        is_first = earlier and earlier.before.turn < frame.before.turn
        if earlier and is_first and is_of_gap(earlier) and is_of_gap(frame):
            turns.add(frame.before.turn)
        earlier = frame
    return turns


def found_face_up(match: Playthrough) -> Iterator[tuple[str, Card]]:
    """The cards, with their seats, that unseen steps moved and that were then seen face up."""
    moved: list[tuple[str, Card]] = []
    for frame in match.frames:
        if is_of_gap(frame):
            moved += [(f.seat, f.card) for f in frame.facts if isinstance(f, Moved) and f.card]
        elif moved and frame.step.action.verb != "holds":
            yield from (each for each in moved if _is_face_up(frame.before, *each))
            moved = []
    yield from (each for each in moved if _is_face_up(match.table, *each))


def _is_face_up(table: Table, seat: str, card: Card) -> bool:
    side = table.sides[seat]
    return card in side.pile or any(piece.card == card for piece in side.play)
