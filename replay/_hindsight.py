"""What was in each hand at each step: as the table saw it, as the enemy did, and in hindsight.

Nothing here is a guess. `certain` holds only what the record proves, and `maybe` is kept apart.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from replay._frames import Frame
from replay._hands import hidden_copies
from replay._match import Match
from replay._table import Table
from schemas._cards import Card


class Hand(NamedTuple):
    """Card keys, with one entry for each copy."""

    table: list[str]  # Seen by everyone, such as a card that went back to the hand.
    enemy: list[str]  # Seen by the other seat, which may have looked.
    certain: list[str]
    maybe: list[str]  # Seen in the hand later, but perhaps drawn in between. Soonest seen first.


class _Move(NamedTuple):
    """One card coming or going. No key means that it was not seen."""

    kind: str  # `in`, `out`, `to deck` (from anywhere), `redrew` or `looked`.
    key: str = ""


def _moves(frame: Frame, seat: str) -> Iterator[_Move]:
    for fact in frame.facts:
        match fact:
            case ("drew", {"seat": who, "count": int(count)}) if who == seat:
                yield from [_Move("in")] * count
            case ("redrew", {"seat": who}) if who == seat:
                yield _Move("redrew")
            case ("looked", {"other": who}) if who == seat:
                yield _Move("looked")
            case ("moved", {"seat": who, "card": card, "source": source, "to": to}) if who == seat:
                key = card.key if isinstance(card, Card) else ""
                if "hand" in (source, to):
                    yield _Move("in" if to == "hand" else "out", key)
                if to == "deck":
                    yield _Move("to deck", key)


def hands_of(match: Match, seat: str) -> list[Hand]:
    """Before the first step, and after each."""
    moves = [list(_moves(frame, seat)) for frame in match.frames]
    tables = [match.start, *(frame.table for frame in match.frames)]
    seen = zip(*(_seen(match.frames, moves, seat, looks) for looks in (False, True)), strict=True)
    proved = reversed(list(_proved(tables, match.frames, moves, seat)))
    return [Hand(table, enemy, *later) for (table, enemy), later in zip(seen, proved, strict=True)]


def _without_one_of_each(cards: Counter[str]) -> Counter[str]:
    """An unseen card could have been any one of them."""
    return Counter({key: copies - 1 for key, copies in cards.items() if copies > 1})


def _seen(
    frames: Sequence[Frame], moves: Sequence[list[_Move]], seat: str, looks: bool
) -> Iterator[list[str]]:
    """Forwards, with no secret. With `looks`, a `holds` straight after a look is no secret."""
    known: Counter[str] = Counter()
    is_shown = False
    yield []
    for frame, made in zip(frames, moves, strict=True):
        action, side = frame.step.action, frame.table.sides[seat]
        if action.verb != "holds":
            is_shown = looks and _Move("looked") in made
        elif (
            is_shown
            and action.seat == seat
            and isinstance(held := next(iter(frame.values), 0), list)
        ):
            known |= Counter(card.key for card in held if card)
        for kind, key in made:
            if kind == "redrew":
                known = Counter()
            elif kind == "in" and key and not frame.private:
                known[key] += 1
            elif kind == "out":
                is_named = key and not frame.private
                known = known - Counter([key]) if is_named else _without_one_of_each(known)
        if known.total() > side.hand:  # A breach has shown that it was wrong.
            known = Counter()
        yield list(known.elements())


def _proved(
    tables: Sequence[Table], frames: Sequence[Frame], moves: Sequence[list[_Move]], seat: str
) -> Iterator[tuple[list[str], list[str]]]:
    """Backwards from the last step: a card that left the hand was in it, back to the last draw."""
    certain: Counter[str] = Counter()
    possible: Counter[str] = Counter()  # Latest seen first, since we go backwards.
    for at in reversed(range(len(tables))):
        table, side = tables[at], tables[at].sides[seat]
        known = Counter(card.key for card in side.known)
        certain |= known
        if certain.total() > side.hand:  # The record contradicts itself, so it proves no more.
            certain = known
        possible |= certain
        maybe = [
            key
            for key in reversed(possible)
            if possible[key] > certain[key]
            and hidden_copies(side, table.cards.by_key[key]) not in range(certain[key] + 1)
        ]
        yield list(certain.elements()), maybe if certain.total() < side.hand else []
        if at and frames[at - 1].breaches and frames[at - 1].step.action.verb == "holds":
            certain = Counter()
        for kind, key in reversed(moves[at - 1] if at else []):
            if kind == "redrew":
                certain, possible = Counter(), Counter()
            elif kind == "out" and key:
                certain[key] += 1
                possible[key] = possible.pop(key, 0) + 1
            elif kind == "in":
                certain = certain - Counter([key]) if key else _without_one_of_each(certain)
            if kind in ("in", "to deck") and key:  # That copy was somewhere else until then.
                possible -= Counter([key])
