"""Tables that are worked out from the events, commit with them, and can be remade from them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from recorder._database import Database
from replay._match import Match
from schemas._shape import SEATS

_OF_SEAT = ("name", "player", "archetype", "tantou")
_COLUMNS: Mapping[str, type] = {
    "id": str,
    "game": str,
    "stored": int,
    "date": str,
    "event": str,
    "round": str,
    "table": str,
    **{f"{column}_{seat.lower()}": str for seat in SEATS for column in _OF_SEAT},
    "first": str,
    "turn": int,
    "winner": str,
    "reason": str,
    "needs_repair": int,
}
# Changes whenever the columns or their meaning do; a log made with another is then rebuilt.
_LAYOUT = "1 " + " ".join(_COLUMNS)
_NAMES = [f'"{column}"' for column in _COLUMNS]
_UPSERT = (
    f"INSERT INTO matches ({', '.join(_NAMES)}) VALUES ({', '.join('?' * len(_NAMES))})"
    f" ON CONFLICT (id) DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in _NAMES)}"
)


def match_row(match: Match) -> dict[str, Any]:
    """A match's row. Anyone may read it, so it holds nothing that depends on a secret."""
    header, result = match.header, match.result
    row: dict[str, Any] = {"id": header.id, "game": header.game, "stored": match.events[0].time}
    row |= {key: getattr(header, key) or None for key in ("date", "event", "round", "table")}
    for seat, entrant in header.seats.items():
        values = (entrant.name, entrant.player_id, entrant.archetype, entrant.tantou)
        row |= {f"{c}_{seat.lower()}": v or None for c, v in zip(_OF_SEAT, values, strict=True)}
    needs_repair = match.needs_repair and any(
        frame.needs_repair and (result or frame.step.action.verb != "holds")
        for frame in match.frames
    )
    return row | {
        "first": header.first or None,
        "turn": match.table.turn,
        "winner": result.winner if result else None,
        "reason": result.reason if result else None,
        "needs_repair": int(needs_repair),
    }


class Projections:
    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def current(self) -> bool:
        stored = self._database.rows("SELECT layout FROM projections WHERE name = 'matches'")
        return stored == [(_LAYOUT,)] and self._database.db.table("matches").exists()

    def update(self, match: Match, before: Match | None = None) -> None:
        row = match_row(match)
        if before is None or row != match_row(before):  # Most actions change nothing here.
            self._database.db.execute(_UPSERT, [row[column] for column in _COLUMNS])

    def rebuild(self, matches: Iterable[Match]) -> None:
        with self._database.transaction():
            db = self._database.db
            db.table("matches").drop(ignore=True)
            db.table("matches").create(dict(_COLUMNS), pk="id", strict=True)
            db.table("projections").upsert({"name": "matches", "layout": _LAYOUT}, pk="name")
            for match in matches:
                self.update(match)

    def differences(self, matches: Iterable[Match]) -> Iterator[str]:
        """The ids of matches whose rows are not what a rebuild would give."""
        unseen = {match_id for (match_id,) in self._database.rows("SELECT id FROM matches")}
        for match in matches:
            match_id = match.header.id
            unseen.discard(match_id)
            rows = self._database.records("SELECT * FROM matches WHERE id = ?", (match_id,))
            if rows != [match_row(match)]:
                yield match_id
        yield from sorted(unseen)

    def count(self) -> int:
        return int(self._database.rows("SELECT count(*) FROM matches")[0][0])

    def newest(self, limit: int, offset: int = 0) -> list[dict[str, Any]]:
        sql = "SELECT * FROM matches ORDER BY rowid DESC LIMIT ? OFFSET ?"
        return self._database.records(sql, (limit, offset))
