"""A tournament's players, rounds and pairings, from its events. Results are the matches' own."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from schemas.model import events
from schemas.model.events import Event
from schemas.model.header import player_id
from schemas.model.leaders import with_leader
from schemas.model.tournaments import Entry, Settings, settings_from

Pair = tuple[str | None, str | None]  # Players' ids. With one missing, it is a bye.


@dataclass
class Pairing:
    id: str
    round: int
    table: int  # 0 for a bye.
    a: str | None
    b: str | None
    matches: list[str] = field(default_factory=list)
    ending: str = ""  # One of ENDINGS, if someone has closed it.
    awarded: str = ""  # The seat that a no-show or forfeit gives it to.

    @property
    def players(self) -> list[str]:
        return [player for player in (self.a, self.b) if player]


@dataclass
class Round:
    number: int
    cut: bool  # Whether it is a knockout round.
    pairings: list[Pairing]  # A knockout's are in the order of its bracket.
    ends: int = 0  # When its time runs out, in milliseconds; 0 while the clock is not running.


@dataclass
class Tournament:
    settings: Settings
    head: int
    entries: dict[str, Entry] = field(default_factory=dict)
    dropped: set[str] = field(default_factory=set)
    rounds: list[Round] = field(default_factory=list)
    pairings: dict[str, Pairing] = field(default_factory=dict)  # Those taken back too.
    finished: bool = False

    @property
    def active(self) -> list[str]:
        return [player for player in self.entries if player not in self.dropped]

    @property
    def current(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def matches(self) -> list[str]:
        """Those of the rounds that stand."""
        return [match for each in self.rounds for p in each.pairings for match in p.matches]

    @property
    def entrants(self) -> list[str]:
        """Everyone but those who dropped before they were ever paired."""
        paired = {player for r in self.rounds for p in r.pairings for player in p.players}
        return [player for player in self.entries if player in paired or player not in self.dropped]

    def by_name(self) -> dict[str, Entry]:
        """Under the id of each present name. An entry keeps its own id when it is renamed."""
        return {player_id(entry.name): entry for entry in self.entries.values()}

    def sit_swapped(self, pairing: Pairing, names: Sequence[str]) -> bool:
        """Whether a match's header has been amended to put each player in the other's seat."""
        paired = [player_id(self.entries[player].name) for player in pairing.players]
        return [player_id(name) for name in reversed(names)] == paired

    def at_table(self, table: int) -> Pairing | None:
        """The pairing that a table's link may write to now."""
        pairings = self.current.pairings if self.current and not self.finished else []
        return next((pairing for pairing in pairings if table and pairing.table == table), None)

    def stands(self, pairing: Pairing) -> bool:
        """Whether its round has not been taken back."""
        return any(
            pairing is each
            for r in self.rounds[pairing.round - 1 : pairing.round]
            for each in r.pairings
        )


def tournament_of(stream: Sequence[Event]) -> Tournament:
    """It begins again at each `founded`, which is how another log's version is taken whole."""
    begins = max(at for at, event in enumerate(stream) if event.type == events.FOUNDED)
    written = dict(stream[begins].payload)
    tournament = Tournament(settings_from(written), stream[-1].number)
    for event in stream[begins + 1 :]:
        payload = event.payload
        match event.type:
            case events.CONFIGURED:
                written |= payload
                tournament.settings = settings_from(written)
            case events.ENTERED:
                entries = [Entry(**with_leader(entry)) for entry in payload["entries"]]
                tournament.entries |= {entry.id: entry for entry in entries}
            case events.DROPPED:
                change = (
                    tournament.dropped.add if payload["dropped"] else tournament.dropped.discard
                )
                change(payload["player"])
            case events.PAIRED:
                _add_round(tournament, payload["id"], payload["cut"], payload["pairs"])
            case events.UNPAIRED:
                tournament.rounds.pop()
            case events.CLOCKED:
                tournament.rounds[-1].ends = payload["ends"]
            case events.BEGAN:
                tournament.pairings[payload["pairing"]].matches.append(payload["match"])
            case events.CLOSED:
                pairing = tournament.pairings[payload["pairing"]]
                pairing.ending, pairing.awarded = (
                    payload.get("ending", ""),
                    payload.get("winner", ""),
                )
            case events.FINISHED:
                tournament.finished = payload["finished"]
    return tournament


def _add_round(tournament: Tournament, round_id: str, cut: bool, pairs: Sequence[Pair]) -> None:
    number, pairings, table = len(tournament.rounds) + 1, [], 0
    for place, (a, b) in enumerate(pairs, 1):
        table += bool(a and b)
        pairings.append(
            Pairing(f"{round_id}-{place}", number, table if a and b else 0, a or b, a and b)
        )
    tournament.rounds.append(Round(number, cut, pairings))
    tournament.pairings |= {pairing.id: pairing for pairing in pairings}
