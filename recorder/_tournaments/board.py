"""The organiser's board: how every table of the current round is getting on."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from recorder._archive import Archive
from recorder._log import now
from replay._reducer import game_of
from replay._tournaments.outcomes import Progress
from schemas._shape import SEATS

SILENT_MINUTES = 5


class TableState(NamedTuple):
    pairing: str
    table: int
    match: str | None  # The latest.
    turn: int
    race: Mapping[str, Mapping[str, int]]
    flags: list[str]  # Of `unfinished`, `silent`, `breach` and `repair`.


def board(archive: Archive, progress: Progress) -> Iterator[TableState]:
    current = progress.tournament.current
    for pairing in (p for p in current.pairings if p.table) if current else ():
        matches = [archive.matches.get(match) for match in pairing.matches]
        is_open = progress.outcomes[pairing.id].kind == "open"
        live = next((match for match in matches if not match.result), None) if is_open else None
        flags = {
            "unfinished": is_open,
            "silent": live and now() - live.events[-1].time > SILENT_MINUTES * 60_000,
            "breach": any(frame.breaches for match in matches for frame in match.frames),
            "repair": any(match.needs_repair for match in matches),
        }
        race = {s: game_of(live.table).review.race(live.table, s) for s in SEATS} if live else {}
        yield TableState(
            pairing.id,
            pairing.table,
            (live or matches[-1]).header.id if matches else None,
            live.table.turn if live else 0,
            race,
            [flag for flag, holds in flags.items() if holds],
        )
