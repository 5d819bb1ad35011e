"""The organiser's board: how every table of a round is getting on."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from recorder.storage.events import now
from recorder.store import Store
from replay.match.replayed import ReplayedMatch
from replay.match.set_aside import is_set_aside
from replay.tournaments.outcomes import Progress
from replay.tournaments.state import Pairing, Round, Tournament
from schemas.games.spec import OTHER, SEATS

SILENT_MINUTES = 5


class PairingState(NamedTuple):
    pairing: str
    table: int
    match: str | None  # The latest.
    turn: int
    race: Mapping[str, Mapping[str, int]]
    flags: list[str]  # Of `unfinished`, `silent`, `breach`, `repair`, `changed` and `disputed`.
    set_aside: list[str]  # The matches with moves that the pairing's result cut short.


def _race(
    tournament: Tournament, pairing: Pairing, live: ReplayedMatch
) -> dict[str, Mapping[str, int]]:
    """By the pairing's seats."""
    is_swapped = tournament.sit_swapped(pairing, live.typed_header.seats.values())
    race = live.table.game.measures.race
    return {seat: race(live.table, OTHER[seat] if is_swapped else seat) for seat in SEATS}


def _set_aside(store: Store, stored: Pairing, counted: Pairing) -> list[str]:
    void = (store.matches.get(match) for match in stored.matches if match not in counted.matches)
    return [match.header.id for match in void if match.frames and is_set_aside(match)]


def board(store: Store, progress: Progress, shown: Round | None) -> Iterator[PairingState]:
    stored = store.tournaments.get(progress.tournament.settings.id)  # With its void matches.
    for pairing in (p for p in shown.pairings if p.table) if shown else ():
        matches = [store.matches.get(match) for match in pairing.matches]
        is_open = progress.outcomes[pairing.id].kind == "open"
        live = next((match for match in matches if not match.result), None) if is_open else None
        flags = {
            "unfinished": is_open,
            "silent": live and now() - live.events[-1].time > SILENT_MINUTES * 60_000,
            "breach": any(frame.breaches for match in matches for frame in match.frames),
            "repair": any(match.needs_repair for match in matches),
            "changed": pairing.revisions,
            "disputed": pairing.rival,
        }
        yield PairingState(
            pairing.id,
            pairing.table,
            (live or matches[-1]).header.id if matches else None,
            live.table.turn if live else 0,
            _race(progress.tournament, pairing, live) if live else {},
            [flag for flag, holds in flags.items() if holds],
            _set_aside(store, stored.pairings[pairing.id], pairing),
        )
