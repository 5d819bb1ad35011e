"""What was in each hand at each step: as the table saw it, as the enemy did, and in hindsight.

Nothing here is a guess. `certain` holds only what the record proves, and `maybe` is kept apart.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from replay.match.frames import Frame
from replay.match.replayed import ReplayedMatch
from replay.rules.facts import Drew, Looked, Moved, Redrew
from replay.rules.game import Table
from replay.rules.hands import hidden_copies
from schemas.games.spec import OTHER


class Hand(NamedTuple):
    """Cards' ids, with one entry for each copy."""

    table: list[str]  # Seen by everyone, such as a card that went back to the hand.
    enemy: list[str]  # Seen by the other seat, which may have looked.
    certain: list[str]
    maybe: list[str]  # Seen in the hand later, but perhaps drawn in between. Soonest seen first.


class _Move(NamedTuple):
    """One card coming or going. No id means that it was not seen."""

    kind: str  # `in`, `out`, `to deck` (from anywhere), `redrew`, `looked` or `gap`.
    card: str = ""  # Its id.


def _moves(frame: Frame, seat: str) -> Iterator[_Move]:
    if frame.needs_repair:  # Something happened at the table that the replay could not follow.
        yield _Move("gap")
    for fact in frame.facts:
        match fact:
            case Drew(who, count) if who == seat:
                yield from [_Move("in")] * count
            case Redrew(who) if who == seat:
                yield _Move("redrew")
            case Looked(other=who) if who == seat:
                yield _Move("looked")
            case Moved(who, card, source, to) if who == seat:
                named = card.id if card else ""
                if "hand" in (source, to):
                    yield _Move("in" if to == "hand" else "out", named)
                if to == "deck":
                    yield _Move("to deck", named)


def hands_of(match: ReplayedMatch, seat: str) -> list[Hand]:
    """Before the first step, and after each."""

    def leaves_alone(frame: Frame) -> bool:
        was, now = frame.before.sides[seat], frame.table.sides[seat]
        is_same = (was.hand, was.deck) == (now.hand, now.deck)
        return is_same and frame.step.action.verb != "holds" and not any(_moves(frame, seat))

    def hands(earlier: list[Hand] | None) -> list[Hand]:
        if earlier and all(map(leaves_alone, later := match.frames[len(earlier) - 1 :])):
            return earlier + earlier[-1:] * len(later)
        return _worked_out(match, seat)

    return match.cached_update(("hands", seat), hands)


def _worked_out(match: ReplayedMatch, seat: str) -> list[Hand]:
    moves = match.cached_per_step(("moves", seat), lambda n: [*_moves(match.frames[n - 1], seat)])
    tables = [match.start, *(frame.table for frame in match.frames)]
    by_table, by_enemy, own = (
        list(_seen(match.frames, moves, seat, viewer)) for viewer in ("", OTHER[seat], seat)
    )
    proved = reversed(list(_proved(tables, own, moves, seat)))
    return [
        Hand(_ids(table), _ids(enemy), certain, maybe)
        for table, enemy, (certain, maybe) in zip(by_table, by_enemy, proved, strict=True)
    ]


def _ids(cards: Counter[str]) -> list[str]:
    return [*cards.elements()] if cards else []


def _without_one_of_each(cards: Counter[str]) -> Counter[str]:
    """An unseen card could have been any one of them."""
    return Counter({card: copies - 1 for card, copies in cards.items() if copies > 1})


def _seen(
    frames: Sequence[Frame], moves: Sequence[list[_Move]], seat: str, viewer: str
) -> Iterator[Counter[str]]:
    """Forwards, what one seat, or with no `viewer` the table, has seen of the hand so far.

    The enemy sees a `holds` only straight after it has looked.
    """
    known: Counter[str] = Counter()
    is_shown = False
    yield known
    for frame, made in zip(frames, moves, strict=True):
        action, size = frame.step.action, frame.table.sides[seat].hand
        if action.verb != "holds":
            is_shown = bool(viewer and made) and _Move("looked") in made
        elif action.seat == seat and (is_shown or viewer == seat) and not frame.unfit:
            (cards,) = frame.values
            assert isinstance(cards, list)
            held = Counter(card.id for card in cards if card)
            known = known | held if (known | held).total() <= size else held
        for kind, card in made:
            is_named = card and (not frame.private or viewer == action.seat)
            if kind in ("redrew", "gap"):
                known = Counter()
            elif kind == "in" and is_named:
                known = known + Counter([card])
            elif kind == "out" and known:
                known = known - Counter([card]) if is_named else _without_one_of_each(known)
        if known and known.total() > size:  # A breach has shown that it was wrong.
            known = Counter()
        yield known


def _proved(
    tables: Sequence[Table], seen: Sequence[Counter[str]], moves: Sequence[list[_Move]], seat: str
) -> Iterator[tuple[list[str], list[str]]]:
    """Backwards from the last step: a card that left the hand was in it, back to the last draw.

    Where the record contradicts itself, the later steps stand, and what was seen is only a maybe.
    """
    certain: Counter[str] = Counter()
    possible: Counter[str] = Counter()  # Latest seen first, since we go backwards.
    doubted: Counter[str] = Counter()
    later = None  # Most steps leave a hand alone, and it is then as it was a step later.
    for at in reversed(range(len(tables))):
        table, side, known = tables[at], tables[at].sides[seat], seen[at]
        if (now := (id(known), side.hand, side.deck)) != later or moves[at]:
            doubted = known if (certain | known).total() > side.hand else doubted & known
            certain = (certain if certain.total() <= side.hand else Counter()) | (known - doubted)
            possible |= certain | known
            maybe = [
                card
                for card in reversed(possible)
                if possible[card] > certain[card]
                and hidden_copies(side, table.cards.by_id[card]) not in range(certain[card] + 1)
            ]
            proved = _ids(certain), maybe if certain.total() < side.hand else []
        later = now
        yield proved
        for kind, card in reversed(moves[at - 1] if at else []):
            if kind == "redrew":
                certain, possible = Counter(), Counter()
            elif kind == "gap":
                certain = Counter()
            elif kind == "out" and card:
                certain[card] += 1
                possible[card] = possible.pop(card, 0) + 1
            elif kind == "in":
                certain = certain - Counter([card]) if card else _without_one_of_each(certain)
            if kind in ("in", "to deck") and card:  # That copy was somewhere else until then.
                possible -= Counter([card])
