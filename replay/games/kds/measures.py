"""How a KDS table stands, judged by what is face up. docs/review.md explains the features."""

from collections.abc import Iterable, Iterator
from math import exp, log

from replay.games.kds.lessons import lesson_power
from replay.rules.game import Measures, Table
from schemas.games.kds import TRACKS
from schemas.games.spec import OTHER
from schemas.model.effects import Effect

_NEW_INSTRUCTOR = 3  # About the lesson power that the next card from the hand brings.


def _to_go(table: Table, seat: str) -> int:
    return sum(TRACKS.values()) - sum(table.sides[seat].tracks.values())


def _still_to_teach(table: Table, seat: str) -> int:
    if seat != table.active:
        return 0
    return sum(lesson_power(table, p) for p in table.sides[seat].play if not (p.resting or p.acted))


def features(table: Table, seat: str) -> dict[str, float]:
    side, enemy = table.sides[seat], table.sides[OTHER[seat]]
    on_turn = seat == table.active
    may_play = on_turn and side.hand > 0 and not side.tally.keys() & {"plays", "actions"}
    to_go = max(0, _to_go(table, seat) - _still_to_teach(table, seat) - _NEW_INSTRUCTOR * may_play)
    teaching = sum(piece.card.stats["lesson"] for piece in side.play)
    # The seat that is not on turn draws next, so with equal decks it runs out first.
    deck_lead = side.deck - enemy.deck + (0.5 if on_turn else -0.5)
    decks_are_low = exp(-min(side.deck, enemy.deck) / 4)
    return {
        "lessons_to_go": to_go / 10,
        "near_the_end": -log(to_go + 2),
        "turns_to_go": log(1 + to_go / (teaching + _NEW_INSTRUCTOR)),
        "academic": side.tracks["academic"] / 10,
        "instructors": min(len(side.play), 6),
        "lesson_power": min(teaching, 20) / 10,
        "combat_power": min(sum(piece.card.stats["combat"] for piece in side.play), 20) / 10,
        "hand": min(side.hand, 6) / 5,
        "on_turn": on_turn,
        "may_play": may_play,
        "teaching_tantou": bool(side.leader and "in_turn" in side.leader.script),
        "deck_lead": min(max(deck_lead, -2), 2) * decks_are_low,
    }


def _nested(effects: Iterable[Effect]) -> Iterator[Effect]:
    for effect in effects:
        yield effect
        yield from _nested(effect.win + effect.lose + effect.then)


def _has_no_bound(effect: Effect) -> bool:
    """A new instructor could do anything, and emptying the enemy's deck wins another way."""
    return (effect.to, effect.zone) == ("field", "out") or effect.name == "draw"


def within_reach(table: Table) -> bool:
    """A generous bound, which only spares the search: False means that there is no win."""
    seat, side = table.active, table.sides[table.active]
    if not table.sides[OTHER[seat]].deck:
        return True
    cards = [piece.card for piece in side.play] + [side.leader] * ("tantou" not in side.tally)
    face_up = ("on_lesson", "on_turn_end", "ability", "in_turn")
    effects = [e for card in cards if card for when in face_up for e in card.script.get(when, ())]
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
    features=features,
    within_reach=within_reach,
    face_up_verbs=("tantou", "choose", "skill", "academic", "ability", "end"),
)
