"""How many events a log has stored. No checksum shows that its last ones are lost; this does."""

from collections.abc import Iterable

from recorder.storage.database import Database


class EventCount:
    def __init__(self, database: Database) -> None:
        """Begins to count if the log has no count. No event is read, so damage cannot stop it."""
        self._database = database
        if not self._is_kept():
            with database.transaction():
                if not self._is_kept():  # Another program may just have begun.
                    database.db.table("event_count").create({"stored": int}, strict=True)
                    database.db.execute("INSERT INTO event_count SELECT count(*) FROM events")

    def _is_kept(self) -> bool:
        return bool(self._database.rows("SELECT 1 FROM sqlite_master WHERE name = 'event_count'"))

    def add(self, count: int) -> None:
        self._database.rows("UPDATE event_count SET stored = stored + ?", (count,))

    def lost(self) -> int:
        """How many events were stored and are gone, apart from losses that were accepted."""
        sql = "SELECT max(stored) - (SELECT count(*) FROM events) FROM event_count"
        return max(0, int(self._database.rows(sql)[0][0] or 0))

    def accepted_gaps(self) -> set[int]:
        """The first position of each run of lost events that the organiser has accepted."""
        return {gap for (gap,) in self._database.rows("SELECT position FROM accepted_gaps")}

    def accept_loss(self, gaps: Iterable[int]) -> None:
        """Count from the events that are left, so that only a further loss is reported."""
        with self._database.transaction():
            self._database.rows("UPDATE event_count SET stored = (SELECT count(*) FROM events)")
            for gap in gaps:
                self._database.rows("INSERT OR IGNORE INTO accepted_gaps VALUES (?)", (gap,))
