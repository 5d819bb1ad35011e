"""A tournament's settings, its entries, and the score of a pairing."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from schemas.games.spec import GameSpec
from schemas.model.header import spelt_out

TIEBREAKERS = ("omw", "gw", "ogw", "oomw")
TIMEOUTS = ("draw", "double-loss", "ruling")
# How a pairing can be closed when its matches alone do not decide it.
ENDINGS = ("score", "time", "double-loss", "no-show", "forfeit", "agreed-draw")
OUTCOME_KINDS = ("open", "win", "draw", "double-loss", "bye", "no-show", "forfeit", "walkover")


class Settings(NamedTuple):
    id: str
    name: str
    game: str
    seed: int
    date: str = ""
    options: tuple[str, ...] = ()
    best_of: int = 1
    minutes: int = 30
    timeout: str = "draw"
    open_lists: bool = False
    tiebreakers: tuple[str, ...] = TIEBREAKERS[:3]

    @property
    def wins_needed(self) -> int:
        return self.best_of // 2 + 1


def settings_from(written: Mapping[str, Any]) -> Settings:
    plain: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in written.items()}
    return Settings(**plain)


class Entry(NamedTuple):
    """A player's entry. The list is kept as typed, and read against the cards when it is needed."""

    id: str
    name: str
    archetype: str = ""
    leader: str = ""
    list: str = ""
    deck: str = ""  # The id of the saved deck that the list came from, if it did.
    version: int = 0  # The version of the saved deck.
    closed: bool = False  # The list is its owner's secret, which finishing does not open.


def entry_json(spec: GameSpec, entry: Entry) -> dict[str, object]:
    """An entry as it is stored. Only format 2 has a list that does not say whether it is closed."""
    written = {key: value for key, value in spelt_out(spec, entry._asdict()).items() if value}
    return written | ({"closed": entry.closed} if entry.list else {})


class Score(NamedTuple):
    """One meeting, with the matches that each player won in it. A bye has no opponent."""

    round: int
    player: str
    opponent: str | None
    wins: int
    losses: int
    draws: int = 0
    both_lose: bool = False
