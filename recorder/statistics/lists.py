"""Which seats had which deck list. Lists are too many, and most too rare, to keep bits for each."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from recorder.statistics.seats import Seats, seats_at, values_at

_COMMON = 50  # A list with this many seats is worth remembering, and there can be few such lists.


class Usage(NamedTuple):
    seats: Seats
    archetype: str  # The most usual one, as is the player.
    player: str


class Lists:
    def __init__(self) -> None:
        self._at_place: list[str] = []
        self._seated: dict[str, dict[int, tuple[str, str]]] = defaultdict(dict)
        self._usages: dict[str, Usage] = {}

    def add(self, place: int, listed: str, archetype: str, player: str) -> None:
        self._at_place += [""] * (place + 1 - len(self._at_place))
        self._at_place[place] = sys.intern(listed)
        self._seated[listed][place] = archetype, player
        self._usages.pop(listed, None)

    def forget(self, places: Iterable[int]) -> None:
        for place in places:
            if place < len(self._at_place) and (listed := self._at_place[place]):
                self._at_place[place] = ""
                del self._seated[listed][place]
                self._usages.pop(listed, None)

    def uses(self, seats: Seats) -> Counter[str]:
        return Counter(filter(None, values_at(self._at_place, seats)))

    def usage(self, listed: str) -> Usage:
        if listed in self._usages:
            return self._usages[listed]
        seated = self._seated.get(listed, {})
        archetype = _usual(archetype for archetype, _ in seated.values())
        player = _usual(player for _, player in seated.values())
        usage = Usage(seats_at(seated), archetype, player)
        if len(seated) >= _COMMON:
            self._usages[listed] = usage
        return usage


def _usual(values: Iterable[str]) -> str:
    uses = Counter(filter(None, values))
    return min(uses, key=lambda value: (-uses[value], value), default="")
