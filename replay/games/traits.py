"""Describes cards by what they do, so that the engine can judge a card that it has never met."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, wraps
from typing import TypeVar

from schemas.model.cards import Card
from schemas.model.effects import Effect

_Traits = TypeVar("_Traits")
_REMEMBERED = 4096  # How many cards' traits are cached.


def once_per_card(describe: Callable[[Card], _Traits]) -> Callable[[Card], _Traits]:
    """Cache a function of a card.

    A card cannot be hashed, so the key is its `id()`. The card is kept too, so that no other object
    can take that id.
    """
    known: dict[int, tuple[Card, _Traits]] = {}

    @wraps(describe)
    def remembered(card: Card) -> _Traits:
        if (found := known.get(id(card))) is None:
            if len(known) >= _REMEMBERED:
                known.clear()
            found = known[id(card)] = card, describe(card)
        _, traits = found
        return traits

    return remembered


def yields(card: Card, *triggers: str) -> defaultdict[str, float]:
    """The expected gain from a card's triggers for its owner, by kind. A harm is negative."""
    total: defaultdict[str, float] = defaultdict(float)
    for trigger in triggers:
        for effect, odds in with_odds(card.script.get(trigger, ())):
            kind, amount = _yield_of(effect)
            total[kind] += odds * max(-6, min(amount, 6))
    return total


def with_odds(effects: Iterable[Effect], odds: float = 1) -> Iterator[tuple[Effect, float]]:
    for effect in effects:
        yield effect, odds
        yield from with_odds(effect.win + effect.lose, odds / 2)
        yield from with_odds(effect.then, odds)


def effects_of(cards: Iterable[Card], *triggers: str) -> list[Effect]:
    """Every effect of these triggers, nested ones too. With no trigger named, of all of them."""
    scripts = (card.script.get(when, ()) for card in cards for when in triggers or card.script)
    return [effect for script in scripts for effect, _ in with_odds(script)]


def shrinks_enemy_deck(effect: Effect) -> bool:
    return effect.side != "own" and (effect.name == "draw" or effect.zone == "deck")


def _yield_of(effect: Effect) -> tuple[str, float]:
    is_enemys = effect.side == "enemy" or effect.pick == "defender"
    sign, several = -1 if is_enemys else 1, 2 if effect.pick == "all" else 1
    match effect.name:
        case "move":
            return _yield_of_move(effect)
        case "draw" | "bury":
            gain = effect.by if effect.name == "draw" else -effect.by
            return ("discards", -gain) if is_enemys else ("cards", gain)
        case "boost":
            return "strength", several * (
                abs(effect.by) if effect.side == "either" else sign * effect.by
            )
        case "rest":
            return ("readies", -several) if effect.side == "own" else ("rests", several)
        case "ready":
            return ("rests", -several) if is_enemys else ("readies", several)
    return (f"enemy {effect.name}" if is_enemys else effect.name), sign * effect.by


def _yield_of_move(effect: Effect) -> tuple[str, float]:
    several = 2 if effect.pick == "all" else 1
    if not effect.zone:
        if effect.side == "own":
            return "removes", -several
        if effect.side == "either" and effect.pick in ("all", "fighters"):
            return "wipes", 1
        return "returns" if effect.to == "hand" else "removes", several
    if effect.side == "enemy":
        return "discards", -several if effect.to == "hand" else several
    if effect.to in ("hand", "deck"):
        return "cards" if effect.to == "hand" else "restocks", several
    return f"{effect.zone} to {effect.to}", 0.25 if effect.named else several


@cache
def _steps(value: int, bounds: tuple[int, ...]) -> tuple[float, ...]:
    return tuple(1.0 if value <= bound else 0.0 for bound in bounds)


def steps(value: int, bounds: tuple[int, ...]) -> tuple[float, ...]:
    """For each bound, 1 if the value is within it, or else 0.

    A network learns a threshold faster from these than from the value itself.
    """
    return _steps(max(bounds[0], min(value, bounds[-1] + 1)), bounds)


def summed(rows: Sequence[Sequence[float]], width: int) -> tuple[float, ...]:
    return tuple(map(sum, zip(*rows, strict=True))) if rows else (0.0,) * width


def packed(*numbers: float) -> bytes:
    """Pack network inputs as 32-bit floats. A yes-or-no input is 1 or 0.

    Joining cached bytes is several times as fast as converting numbers.
    """
    return array("f", numbers).tobytes()
