"""How far a table is from the wanted one. The search tries the nearest tables first.

The weights are in the units of `steps.py`, where an ordinary action costs 1. Each is more than the
action that would put it right, so the search heads for the wanted table before it looks around.
"""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from replay.catching_up.wanted import (
    COUNTS,
    Names,
    Wanted,
    in_pile,
    in_play,
    number_of,
    resting,
    seat_on_turn,
    without,
)
from replay.rules.game import Resolution, Side, Table
from schemas.games.spec import OTHER

_FINAL_ATTACK = "final-attack"  # The reason of a result.
# What is wanted, and not yet so.
_IN_PLAY = 5.0  # For each card too many or too few.
_IN_PILE = 3.0
_NOT_RESTING, _NOT_READY = 2.0, 3.0
_COUNT = 2.5  # For each card of a hand or deck.
_TRACK, _BOX = 1.0, 0.8
_PAST_THE_BOX = 5.0  # A track seldom goes back.
_EARLY = 4.0  # On top, over several turns: a card needs time to be played and reach the pile.
_TOO_SOON = 14.0  # For each life that is gone, although an attack in the last turn should take it.
# What was not mentioned, and has changed.
_OTHER_PLAY, _OTHER_PILE = 2.5, 0.6
_OTHER_TRACK, _OTHER_BOX = 1.5, 0.3


class Difference(NamedTuple):
    """How one table differs from the wanted one."""

    left: float  # What is still to do. It is 0 on a table of the wanted turn only if that fits.
    drift: float  # What has changed although it was not mentioned.


class _Cards(NamedTuple):
    """How one seat's face-up cards differ from the wanted ones."""

    left: float
    drift: float
    missing: Names  # The names that have yet to come from the hand or the deck.
    pushes: Mapping[tuple[str, str], int]  # By side and track, what the missing cards will add.
    leaving: Names  # The cards in play that are not wanted there.


class Distance:
    """Measures the tables between `start` and the beginning or middle of the turn `turn`.

    `mid_turn` says that moves may be made in that turn, after those of the turns before it. With
    `is_exact`, a match that is won before that turn has not reached it.
    """

    def __init__(
        self,
        start: Table,
        wanted: Wanted,
        turn: int,
        mid_turn: bool = False,
        is_exact: bool = False,
    ) -> None:
        self.wanted, self.turn = wanted, turn
        self.last = turn if mid_turn else turn - 1  # The last turn that moves are shared among.
        self._start, self._is_exact = start, is_exact
        self._is_long = self.last > start.turn
        self._dealt = _dealt_each_turn(start)
        self._cards: dict[tuple[str, Names, Names], _Cards] = {}

    def missing(self, table: Table, seat: str) -> Names:
        """The names of a seat's wanted cards that are not yet face up."""
        return self._of_cards(seat, table.sides[seat]).missing

    def is_reached(self, table: Table) -> bool:
        """Whether a table is the wanted one, or differs only in that it was won a turn sooner."""
        if self.is_won_early(table):
            return self.wanted._replace(turn=None, active=None).fits(table)
        return self.wanted.fits(table)

    def is_won_early(self, table: Table) -> bool:
        """Whether a final attack, of which there is some sign, kept the wanted turn from coming.

        It moves no card, so the only signs are a resting attacker and a fight that was seen open.
        """
        result = table.result
        if (
            not result
            or result.reason != _FINAL_ATTACK
            or table.turn != self.last
            or self._is_exact
        ):
            return False
        was_seen = self._start.fight is not None and self._start.turn == table.turn
        return was_seen or self.wanted.sides[table.active].rested is not None

    def of(self, table: Table) -> Difference:
        left = drift = 0.0
        of_cards = {seat: self._of_cards(seat, side) for seat, side in table.sides.items()}
        for seat, cards in of_cards.items():
            side, wanted, was = table.sides[seat], self.wanted.sides[seat], self._start.sides[seat]
            to_begin = 0 if table.result else _turns_to_begin(table, seat, self.turn)
            left += cards.left
            drift += cards.drift
            for track, now in side.tracks.items():
                if track in wanted.numbers:
                    left += self._of_track(table, seat, track, of_cards)
                elif now != was.tracks[track]:
                    drift += _OTHER_TRACK + _OTHER_BOX * abs(now - was.tracks[track])
            for count in COUNTS:
                if count in wanted.numbers:
                    expected = max(0, number_of(side, count) + self._dealt[count] * to_begin)
                    left += _COUNT * abs(wanted.numbers[count] - expected)
            if self._is_long and not table.spec.tracks:  # The deck is the life.
                spare = side.deck - wanted.numbers.get("deck", 0)
                hits = self._attacks_to_come(table, OTHER[seat]) - len(cards.leaving)
                left += _TOO_SOON * max(0, hits - max(0, spare))
            if wanted.rested is not None and not to_begin:  # A new turn readies them all.
                left += self._of_resting(table, side, wanted.rested, cards.leaving)
            if table.fight and cards.leaving:
                for piece in table.fighters():
                    if piece.seat == seat and piece.card.name in cards.leaving:
                        left -= _IN_PLAY / 2
        return Difference(left, drift)

    def _attacks_to_come(self, table: Table, seat: str) -> int:
        """How many of a seat's cards in play must attack in a last turn that is yet to come."""
        side, rested = table.sides[seat], self.wanted.sides[seat].rested
        has_begun = table.turn > self.last or (table.turn == self.last and side.tally)
        if not rested or has_begun or seat_on_turn(table, self.last) != seat:
            return 0
        return len(rested) - len(without(rested, in_play(side)))

    def _of_track(self, table: Table, seat: str, track: str, cards: Mapping[str, _Cards]) -> float:
        goal, now = self.wanted.sides[seat].numbers[track], table.sides[seat].tracks[track]
        if self._is_long and table.turn <= self.last and not table.result:
            # Leave room for what the missing cards will do, and for the seat's later turns.
            goal -= cards[seat].pushes.get(("own", track), 0)
            goal -= cards[OTHER[seat]].pushes.get(("enemy", track), 0)
            goal = min(goal, table.spec.tracks[track])
            if later := _turns_to_begin(table, seat, self.last):
                start = self._start
                turns = _turns_to_begin(start, seat, self.last) + (start.active == seat)
                kept = max(0, goal - start.sides[seat].tracks[track]) * later / turns
                return _BOX * abs(goal - kept - now) + _PAST_THE_BOX * (now > goal)
        if now == goal:
            return 0.0
        return _BOX * abs(goal - now) + (_TRACK if now < goal else _PAST_THE_BOX)

    def _of_resting(self, table: Table, side: Side, wanted: Names, leaving: Names) -> float:
        now = resting(side)
        if now == wanted:
            return 0.0
        too_many = without(without(now, wanted), leaving)
        readied = 0
        if too_many and table.turn < self.turn:  # The end of the turn may ready some.
            own = [p.card.name for p in side.play if "on_turn_end" in p.card.script]
            too_many, readied = without(too_many, own), len(table.booked)
        return _NOT_RESTING * len(without(wanted, now)) + _NOT_READY * max(
            0, len(too_many) - readied
        )

    def _of_cards(self, seat: str, side: Side) -> _Cards:
        key = seat, in_play(side), in_pile(side)
        if key not in self._cards:
            self._cards[key] = self._compared(*key)
        return self._cards[key]

    def _compared(self, seat: str, play: Names, pile: Names) -> _Cards:
        wanted, was = self.wanted.sides[seat], self._start.sides[seat]
        left = drift = 0.0
        if wanted.play is None:
            arriving, leaving = without(wanted.rested or (), play), []
            left += _IN_PLAY * len(arriving)
            drift += _OTHER_PLAY * _differing(play, in_play(was))
        else:
            arriving, leaving = without(wanted.play, play), without(play, wanted.play)
            left += _IN_PLAY * (len(arriving) + len(leaving))
        if wanted.pile is None:
            drift += _OTHER_PILE * _differing(pile, in_pile(was))
        else:
            left += _IN_PILE * _differing(pile, wanted.pile)
            unseen = without(without(wanted.pile, pile), leaving)
            arriving += unseen
            if self._is_long:
                left += _EARLY * len(unseen)
            # A card that passes through play on its way to the pile is no further from it there.
            passing = len(leaving) - len(without(leaving, without(wanted.pile, pile)))
            left -= (_IN_PILE - 1) * passing
        return _Cards(left, drift, tuple(arriving), self._pushes(arriving), tuple(leaving))

    def _pushes(self, names: list[str]) -> Mapping[tuple[str, str], int]:
        pushes: Counter[tuple[str, str]] = Counter()
        for card in (card for name in names for card in self._start.cards.named(name)):
            for effect in (effect for effects in card.script.values() for effect in effects):
                if effect.name in self._start.spec.tracks:
                    pushes[effect.side, effect.name] += effect.by
        return pushes


def _turns_to_begin(table: Table, seat: str, last: int) -> int:
    """How many of a seat's turns have yet to begin, up to and including the turn `last`."""
    return (max(0, last - table.turn) + (seat_on_turn(table, table.turn + 1) == seat)) // 2


def _differing(names: Names, others: Names) -> int:
    return len(without(names, others)) + len(without(others, names))


def _dealt_each_turn(table: Table) -> dict[str, int]:
    """What the beginning of a turn adds to its player's hand and deck."""
    trial = table.copy()
    side = trial.sides[trial.active]
    plenty = side.hand = side.deck = table.spec.deck_size
    table.game.begin_turn(Resolution(trial, 0, []))
    return {count: number_of(side, count) - plenty for count in COUNTS}
