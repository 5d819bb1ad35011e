"""What was in each hand at each step: as the table saw it, as the enemy did, and in hindsight.

Nothing here is a guess. `certain` holds only what the record proves, and `maybe` is kept apart.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from replay.analysis.hindsight_counting import Count, counted_hands
from replay.analysis.hindsight_moves import HandMove, hand_moves, moves_in
from replay.match.frames import Frame
from replay.match.replayed import ReplayedMatch
from replay.rules.game import Side, Table
from replay.rules.hands import hidden_copies
from schemas.games.spec import OTHER


class Hand(NamedTuple):
    """Cards' ids, with one entry for each copy."""

    table: list[str]  # Seen by everyone, such as a card that went back to the hand.
    enemy: list[str]  # Seen by the other seat, which may have looked.
    certain: list[str]
    maybe: list[str]  # Seen in the hand later, but perhaps drawn in between. Soonest seen first.


def hands_of(match: ReplayedMatch, seat: str) -> list[Hand]:
    """A seat's hand before the first step, and after each."""

    def leaves_alone(frame: Frame) -> bool:
        was, now = frame.before.sides[seat], frame.table.sides[seat]
        is_same = (was.hand, was.deck) == (now.hand, now.deck)
        return is_same and frame.step.action.verb != "holds" and not any(moves_in(frame, seat))

    def hands(earlier: list[Hand] | None) -> list[Hand]:
        if earlier and all(map(leaves_alone, later := match.frames[len(earlier) - 1 :])):
            return earlier + earlier[-1:] * len(later)
        return _worked_out(match, seat)

    return match.cached_update(("hands", seat), hands)


def is_worth_counting(match: ReplayedMatch, seat: str) -> bool:
    """Whether a seat has had cards of its hand named, or its list leaves a card nowhere else."""
    actions = (frame.step.action for frame in match.frames)
    if any(action.verb == "holds" and action.seat == seat for action in actions):
        return True
    return _is_deck_short(match.table.sides[seat])


def _is_deck_short(side: Side) -> bool:
    return bool(side.listed and side.deck + side.pile.count(None) < max(side.listed.values()))


def _worked_out(match: ReplayedMatch, seat: str) -> list[Hand]:
    moves = hand_moves(match, seat)
    tables = [match.start, *(frame.table for frame in match.frames)]
    by_table, by_enemy, own = (
        list(_seen(match.frames, moves, seat, viewer)) for viewer in ("", OTHER[seat], seat)
    )
    proved = list(_proved(tables, own, moves, seat))[::-1]
    if is_worth_counting(match, seat):
        counts = counted_hands(match, seat, moves, [certain for certain, _ in proved])
        for step, count in counts.items():
            proved[step] = _narrowed(*proved[step], count)
    return [
        Hand(_ids(table), _ids(enemy), certain, maybe)
        for table, enemy, (certain, maybe) in zip(by_table, by_enemy, proved, strict=True)
    ]


def _narrowed(certain: list[str], maybe: list[str], count: Count) -> tuple[list[str], list[str]]:
    """The certain cards and the maybes, with what counting adds to one and takes from the other."""
    least, most = count
    found = [card for card, n in least.items() if n for _ in range(n - certain.count(card))]
    return certain + found, [card for card in maybe if card not in most or most[card] > least[card]]


def _ids(cards: Counter[str]) -> list[str]:
    return [*cards.elements()] if cards else []


def _without_one_of_each(cards: Counter[str]) -> Counter[str]:
    """An unseen card could have been any one of them."""
    return Counter({card: copies - 1 for card, copies in cards.items() if copies > 1})


def _seen(
    frames: Sequence[Frame], moves: Sequence[list[HandMove]], seat: str, viewer: str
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
            is_shown = bool(viewer and made) and HandMove("looked") in made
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
    tables: Sequence[Table],
    seen: Sequence[Counter[str]],
    moves: Sequence[list[HandMove]],
    seat: str,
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
