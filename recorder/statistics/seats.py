"""Sets of seats, as the bits of an integer: seat A of match number n is bit 2n, and B bit 2n + 1.

Any filter is then a few ANDs and any figure a bit count, some microseconds each at 20,000 matches.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress

from schemas.games.spec import SEATS

Seats = int
_AS_FLAGS = bytes.maketrans(b"01", b"\0\1")


def seats_at(places: Iterable[int]) -> Seats:
    listed = list(places)
    bits = bytearray(max(listed, default=0) // 8 + 1)
    for place in listed:
        bits[place >> 3] |= 1 << (place & 7)
    return int.from_bytes(bits, "little")


def has_seat(seats: Seats, number: int, seat: str) -> bool:
    """Whether the set includes seat `A` or `B` of the match with that number."""
    place = 2 * number + SEATS.index(seat)
    return (seats >> place) & 1 == 1


def values_at(by_place: Sequence[str], seats: Seats) -> Iterator[str]:
    """What a sequence holds at each of these seats' places, with no loop in Python."""
    return compress(by_place, bin(seats)[:1:-1].encode().translate(_AS_FLAGS))


@lru_cache(maxsize=8)
def _all_a(kilobytes: int) -> Seats:
    return int.from_bytes(b"\x55" * (1024 * kilobytes), "little")


def in_seat_a(seats: Seats) -> Seats:
    return seats & _all_a(seats.bit_length() // 8192 + 1)


def opponents(seats: Seats) -> Seats:
    return in_seat_a(seats) << 1 | in_seat_a(seats >> 1)


def whole_matches(seats: Seats) -> Seats:
    return seats | opponents(seats)


def match_count(seats: Seats) -> int:
    return in_seat_a(seats | seats >> 1).bit_count()
