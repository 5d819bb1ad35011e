"""Deduces cards of a hand by counting: against its size, the deck list and the deck rules.

For each card it keeps the fewest and the most copies that the hand can hold, and narrows those
bounds until nothing more follows. That finds the last card that a list leaves, and shows that a
card which turns up later was not the one that was put under the deck unseen.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from replay.analysis.hindsight_moves import HandMove
from replay.match.frames import Frame
from replay.match.rebinding import are_too_many
from replay.match.replayed import ReplayedMatch
from replay.rules.facts import Buried, Moved
from replay.rules.game import Side, Table

_ANY = 10_000  # More copies than any deck has.
_UNNAMED = ""  # With no deck list, stands for every card that the record never names.
_MOST_ROUNDS = 6  # A real match settles in two or three. Stopping early only proves less.


class Count(NamedTuple):
    """The fewest and the most copies of each card that a hand can hold, by the card's id."""

    least: Mapping[str, int]
    most: Mapping[str, int]


class _ContradictionError(Exception):
    """The record, the list and the deck rules cannot all be right."""


@dataclass(slots=True)
class _Bounds:
    """What is known of a group of `size` cards, with an entry for each kind of card."""

    size: int
    least: list[int]
    most: list[int]
    narrowings: int = 0

    def narrow(self, card: int, least: int, most: int) -> None:
        if least > self.least[card]:
            self.least[card], self.narrowings = least, self.narrowings + 1
        if most < self.most[card]:
            self.most[card], self.narrowings = most, self.narrowings + 1
        if self.least[card] > self.most[card]:
            raise _ContradictionError

    def fit_to_size(self) -> None:
        unplaced, spare = self.size - sum(self.least), sum(self.most) - self.size
        for card, (least, most) in enumerate(zip(self.least, self.most, strict=True)):
            if most - least > min(unplaced, spare):
                self.narrow(card, most - spare, least + unplaced)


@dataclass(slots=True)
class _Stretch:
    """Part of a match in which no card came to the hand unseen, or left it so.

    `hand` leaves out the net effect of every card that was seen to come or go, so it is the same
    throughout, and its entries can be negative. `away` has the cards that left unseen and cannot
    have been drawn since: those under the deck, or face down in the pile.
    """

    hand: _Bounds
    away: _Bounds
    both: _Bounds  # The two together. Its size is not used.
    came: int  # How many unseen cards began it, by coming to the hand or, if negative, leaving it.
    seen_net: dict[int, list[int]] = field(default_factory=dict)  # That effect, at each step.


def counted_hands(
    match: ReplayedMatch,
    seat: str,
    moves: Sequence[Sequence[HandMove]],
    certain: Sequence[Sequence[str]],
) -> dict[int, Count]:
    """Bounds on the hand after each step that counting reaches, given what is already `certain`.

    It reaches from the last deal to the first step that nobody saw or that needs repair. A record
    that contradicts itself gives nothing.
    """
    first = max((n for n, made in enumerate(moves, 1) if HandMove("redrew") in made), default=0)
    unsure = (n for n, made in enumerate(moves) if {"gap", "guess"} & {m.kind for m in made})
    if (last := next(unsure, len(moves))) < first:
        return {}
    listed = match.start.sides[seat].listed
    named = {move.card for made in moves for move in made}.union(*certain) - {""}
    keys = sorted(named | set(listed or [_UNNAMED]))
    try:
        history = _History(match.frames[first - 1].table if first else match.start, seat, keys)
        history.note(first, certain[first])
        for step in range(first + 1, last + 1):
            history.follow(match.frames[step - 1], moves[step - 1])
            history.note(step, certain[step])
        _settle(history.stretches)
    except _ContradictionError:
        return {}
    return {step: count for each in history.stretches for step, count in _counts(each, keys)}


def _counts(stretch: _Stretch, keys: Sequence[str]) -> Iterator[tuple[int, Count]]:
    counts: dict[int, Count] = {}  # Steps that moved no card share one list, and so one count.
    for step, net in stretch.seen_net.items():
        if id(net) not in counts:
            least, most = (
                {key: n + more for key, n, more in zip(keys, bound, net, strict=True) if key}
                for bound in (stretch.hand.least, stretch.hand.most)
            )
            counts[id(net)] = Count(least, most)
        yield step, counts[id(net)]


class _History:
    """Goes through a match, cutting it into stretches and noting what each step shows."""

    def __init__(self, table: Table, seat: str, keys: Sequence[str]) -> None:
        self._seat, self._side = seat, table.sides[seat]
        self._place = {key: at for at, key in enumerate(keys)}
        self._copies = [_copies_in_deck(table, self._side, key) for key in keys]
        self._net = [0] * len(keys)
        self._buried = 0
        self._noted: object = None
        self.stretches: list[_Stretch] = []
        self._begin(self._side.hand, away=0, came=0)

    def _begin(self, hand: int, away: int, came: int) -> None:
        def bounds(size: int, least: Sequence[int], most: int) -> _Bounds:
            return _Bounds(size, [*least], [most] * len(least))

        none, negated = [0] * len(self._net), [-net for net in self._net]
        self.stretches.append(
            _Stretch(
                bounds(hand, negated, _ANY),
                bounds(away, none, away),
                bounds(0, negated, _ANY),
                came,
            )
        )

    def follow(self, frame: Frame, moves: Sequence[HandMove]) -> None:
        self._side = frame.table.sides[self._seat]
        buried = sum(isinstance(f, Buried) and f.seat == self._seat for f in frame.facts)
        is_mixed = self._may_bring_back(frame, moves, buried)
        for (kind, card), alike in groupby(m for m in moves if m.kind in ("in", "out")):
            if is_mixed:
                self._forget_away()
            by = len([*alike]) * (1 if kind == "in" else -1)
            if card:
                self._move_seen(self._place[card], by)
            else:
                now = self.stretches[-1]
                self._begin(now.hand.size + by, now.away.size - min(by, 0), by)
        self._buried += buried
        if is_mixed:
            self._forget_away()

    def _may_bring_back(self, frame: Frame, moves: Sequence[HandMove], buried: int) -> bool:
        """Whether a card that left the hand unseen could be drawn in this step, or after it."""
        table = frame.before
        moved = [f for f in frame.facts if isinstance(f, Moved) and f.seat == self._seat]
        moved = [fact for fact in moved if not isinstance(fact, Buried)]
        for fact in (fact for fact in moved if not fact.card):
            if fact.source == table.spec.pile or (fact.source, fact.to) == ("hand", "deck"):
                return True
        if not (self._buried or buried):
            return False
        is_searched = table.question and table.question.effect.zone == "deck"
        is_too_deep = moves.count(HandMove("in")) > table.sides[self._seat].deck - self._buried
        is_disturbed = any("deck" in (fact.source, fact.to) for fact in moved)
        # A card with only text may have shuffled the deck.
        return bool(is_searched or is_too_deep or is_disturbed or frame.table.cause)

    def _move_seen(self, card: int, by: int) -> None:
        self._net = [*self._net]
        self._net[card] += by
        self.stretches[-1].hand.narrow(card, -self._net[card], _ANY)

    def _forget_away(self) -> None:
        self._buried = 0
        if self.stretches[-1].away.size:
            self._begin(self.stretches[-1].hand.size, away=0, came=0)

    def note(self, step: int, certain: Sequence[str]) -> None:
        """Take in the table after a step, and the cards that are certain to be held then."""
        now, side, net = self.stretches[-1], self._side, self._net
        now.seen_net[step] = net
        if self._noted == (shown := (len(self.stretches), net, certain, side.deck)):
            return
        self._noted = shown
        for key, copies in Counter(certain).items():
            now.hand.narrow(self._place[key], copies - net[self._place[key]], _ANY)
        face_up = Counter(c.id for c in (*side.pile, *(piece.card for piece in side.play)) if c)
        elsewhere = side.deck + side.pile.count(None) - now.away.size if side.listed else _ANY * 2
        for key, card in self._place.items():
            hidden = self._copies[card] - face_up.get(key, 0) - net[card]
            now.both.narrow(card, hidden - elsewhere, hidden)


def _copies_in_deck(table: Table, side: Side, key: str) -> int:
    """How many copies of a card the list has or, with no list, the deck rules allow."""
    if side.listed:
        return side.listed.get(key, 0)
    if key == _UNNAMED:
        return _ANY
    card = table.cards.by_id[key]
    too_many = (n for n in range(2, table.spec.deck_size) if are_too_many(table, card, n))
    return next(too_many, _ANY) - 1


def _settle(stretches: Sequence[_Stretch]) -> None:
    pairs, progress = list(pairwise(stretches)), -1
    for _ in range(_MOST_ROUNDS):
        _narrow_within(stretches[0])
        for earlier, later in pairs:
            _narrow_across(earlier, later)
            _narrow_within(later)
        for earlier, later in reversed(pairs):
            _narrow_across(earlier, later)
            _narrow_within(earlier)
        was, progress = progress, sum(s.hand.narrowings + s.away.narrowings for s in stretches)
        if was == progress:
            return


def _narrow_within(stretch: _Stretch) -> None:
    hand, away, both = stretch.hand, stretch.away, stretch.both
    for card, (least, most) in enumerate(zip(both.least, both.most, strict=True)):
        hand.narrow(card, least - away.most[card], most - away.least[card])
        if away.size:
            away.narrow(card, least - hand.most[card], most - hand.least[card])
    hand.fit_to_size()
    if away.size:
        away.fit_to_size()


def _narrow_across(earlier: _Stretch, later: _Stretch) -> None:
    """Carry bounds over the unseen cards between two stretches, in both directions."""
    came, was, now = later.came, earlier.hand, later.hand
    was_away, now_away = earlier.away, later.away
    for card in range(len(was.least)):
        # The change in the hand's copies of this card.
        least = max(min(came, 0), now.least[card] - was.most[card])
        most = min(max(came, 0), now.most[card] - was.least[card])
        if came < 0:
            least = max(least, was_away.least[card] - now_away.most[card])
            most = min(most, was_away.most[card] - now_away.least[card])
        now.narrow(card, was.least[card] + least, was.most[card] + most)
        was.narrow(card, now.least[card] - most, now.most[card] - least)
        if now_away.size:
            fewest, most_gone = (-most, -least) if came < 0 else (0, 0)
            now_away.narrow(card, was_away.least[card] + fewest, was_away.most[card] + most_gone)
            was_away.narrow(card, now_away.least[card] - most_gone, now_away.most[card] - fewest)
