"""Judges a KDS table by what is face up: how the race stands, and whether a win is in reach."""

from collections.abc import Iterable, Iterator

from replay.games.kds.lessons import lesson_power
from replay.rules.game import Measures, Table
from schemas.games.kds import TRACKS
from schemas.games.spec import OTHER
from schemas.model.effects import Effect


def _to_go(table: Table, seat: str) -> int:
    return sum(TRACKS.values()) - sum(table.sides[seat].tracks.values())


def _nested(effects: Iterable[Effect]) -> Iterator[Effect]:
    for effect in effects:
        yield effect
        yield from _nested(effect.win + effect.lose + effect.then)


def _has_no_bound(effect: Effect) -> bool:
    """Whether an effect could win by more than boxes: by a new instructor, or an empty deck."""
    return (effect.to, effect.zone) == ("field", "out") or effect.name == "draw"


def within_reach(table: Table) -> bool:
    """Whether the seat on turn might win this turn. False is certain, and spares a search."""
    seat, side = table.active, table.sides[table.active]
    if not table.sides[OTHER[seat]].deck:
        return True
    cards = [piece.card for piece in side.play]
    if side.leader and "tantou" not in side.tally:
        cards.append(side.leader)
    face_up = ("on_lesson", "on_turn_end", "ability", "in_turn")
    effects = [e for card in cards for when in face_up for e in card.script.get(when, ())]
    waiting = [task for task in (table.question, *table.queue, *table.booked) if task]
    effects += [task.effect for task in waiting]
    effects += [e for piece in table.pieces for e in piece.card.script.get("on_leave", ())]
    unused = [piece for piece in side.play if not piece.acted]
    begun = [task.piece for task in waiting if task.piece and task.effect.name == "give lesson"]
    gain = sum(
        lesson_power(table, table.piece(piece.identity) or piece) for piece in unused + begun
    )
    for effect in _nested(effects):
        if _has_no_bound(effect):
            return True
        is_for_all = effect.name == "team_lesson" or effect.pick == "all"
        gain += max(effect.by, 0) * (len(unused + begun) if is_for_all else 1)
    return gain >= _to_go(table, seat)


MEASURES = Measures(
    race=lambda table, seat: table.sides[seat].tracks,
    has_win_chance=True,
    within_reach=within_reach,
    face_up_verbs=("tantou", "choose", "skill", "academic", "ability", "end"),
)
