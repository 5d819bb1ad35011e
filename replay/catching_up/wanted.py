"""The table that is to be reached: any part of a table of the replay JSON, read and checked."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from replay.rules.game import Side, Table
from schemas import limits
from schemas.games.spec import OTHER, SEATS, UNSEEN
from schemas.model.cards import Catalogue
from schemas.text.spelling import narrow
from schemas.text.typed import checked, excerpt
from schemas.wording.messages import term
from schemas.wording.refusals import Refusal

Names = tuple[str, ...]  # Cards as the replay JSON names them, sorted. `?` is an unseen card.
COUNTS = ("hand", "deck")
_TABLE_KEYS = ("turn", "active", *SEATS, "win_chance")


class WantedSide(NamedTuple):
    """What is wanted of one seat. A missing number, or a list that is None, is free."""

    numbers: Mapping[str, int]  # Tracks, `hand` and `deck`.
    play: Names | None = None
    rested: Names | None = None
    pile: Names | None = None


class Wanted(NamedTuple):
    turn: int | None
    active: str | None
    sides: Mapping[str, WantedSide]

    def with_side(self, seat: str, side: WantedSide) -> "Wanted":
        return self._replace(sides={**self.sides, seat: side})

    def may_be_in(self, table: Table, turn: int) -> bool:
        """Whether that turn of the table's match belongs to the seat that is wanted on turn."""
        return self.active in (None, seat_on_turn(table, turn))

    def winners(self, table: Table) -> list[str]:
        """The seats whose tracks would all be at their goals. A free track stays as it is."""
        goals = table.spec.tracks
        return [
            seat
            for seat, side in table.sides.items()
            if goals
            if all(self.sides[seat].numbers.get(t, side.tracks[t]) == goals[t] for t in goals)
        ]

    def fits(self, table: Table) -> bool:
        """Whether a table has everything that is wanted."""
        return (
            self.turn in (None, table.turn)
            and self.active in (None, table.active)
            and all(_fits(self.sides[seat], side) for seat, side in table.sides.items())
        )


ANYTHING = Wanted(None, None, dict.fromkeys(SEATS, WantedSide({})))


def _fits(wanted: WantedSide, side: Side) -> bool:
    return (
        all(number_of(side, name) == value for name, value in wanted.numbers.items())
        and wanted.play in (None, in_play(side))
        and wanted.rested in (None, resting(side))
        and wanted.pile in (None, in_pile(side))
    )


def number_of(side: Side, name: str) -> int:
    return side.hand if name == "hand" else side.deck if name == "deck" else side.tracks[name]


def in_play(side: Side) -> Names:
    return tuple(sorted([piece.card.name for piece in side.play]))


def resting(side: Side) -> Names:
    return tuple(sorted([piece.card.name for piece in side.play if piece.resting]))


def in_pile(side: Side) -> Names:
    return tuple(sorted([card.name if card else UNSEEN for card in side.pile]))


def without(names: Sequence[str], others: Sequence[str]) -> list[str]:
    """The names that are left when one copy is taken away for each of `others`."""
    left = list(names)
    for name in others:
        if name in left:
            left.remove(name)
    return left


def seat_on_turn(table: Table, turn: int) -> str:
    """Whose turn that will be. The set-up counts as the first player's."""
    is_same = (max(turn, 1) - max(table.turn, 1)) % 2 == 0
    return table.active if is_same else OTHER[table.active]


def read_wanted(cards: Catalogue, written: object) -> Wanted:
    """Check part of a table of the replay JSON. Raises a `Refusal` that names the faulty key."""
    given = _keyed(written, "wanted", _TABLE_KEYS)
    turn = _number(given["turn"], "turn", limits.NUMBER) if "turn" in given else None
    active = given.get("active")
    if active is not None and active not in SEATS:
        raise Refusal("not-a-seat", text=excerpt(str(active)))
    sides = {seat: _read_side(cards, seat, given.get(seat, {})) for seat in SEATS}
    return Wanted(turn, str(active) if active else None, sides)


def _read_side(cards: Catalogue, seat: str, written: object) -> WantedSide:
    spec = cards.spec
    most = {**spec.tracks, **dict.fromkeys(COUNTS, limits.DECK_SIZE)}
    given = _keyed(written, seat, (*most, spec.play, "rested", spec.pile))
    numbers = {key: _number(given[key], f"{seat}.{key}", most[key]) for key in most if key in given}
    play, rested, pile = (
        _names(cards, given[key], f"{seat}.{key}", key != spec.pile) if key in given else None
        for key in (spec.play, "rested", spec.pile)
    )
    if play is not None and (absent := Counter(rested) - Counter(play)):
        zone = term(spec.play)
        raise Refusal("wanted.rested-not-in-play", card=min(absent), seat=seat, zone=zone)
    return WantedSide(numbers, play, rested, pile)


def _keyed(written: object, place: str, keys: Sequence[str]) -> Mapping[str, object]:
    if not isinstance(written, Mapping):
        raise Refusal("wanted.not-an-object", place=place, keys=keys)
    for key in written:
        if key not in keys:
            raise Refusal("wanted.unknown-key", place=place, key=_shown(key), keys=keys)
    return written


def _number(written: object, place: str, most: int) -> int:
    if isinstance(written, bool) or not isinstance(written, int) or not 0 <= written <= most:
        raise Refusal("wanted.not-a-number", place=place, most=most)
    return written


def _names(cards: Catalogue, written: object, place: str, is_in_play: bool) -> Names:
    if (
        not isinstance(written, list | tuple)
        or len(written) > limits.DECK_SIZE
        or not all(isinstance(name, str) for name in written)
    ):
        raise Refusal("wanted.not-names", place=place, most=limits.DECK_SIZE)
    return tuple(sorted(_as_printed(cards, checked(name), is_in_play) for name in written))


def _as_printed(cards: Catalogue, name: str, is_in_play: bool) -> str:
    if narrow(name) == UNSEEN:
        if is_in_play:
            raise Refusal("unseen-in-play", zone=term(cards.spec.play))
        return UNSEEN
    if is_in_play:
        return cards.find(name, cards.spec.fighter).name
    return (cards.named(name) or [cards.find(name)])[0].name


def _shown(key: object) -> str:
    return excerpt(str(key).encode(errors="replace").decode())
