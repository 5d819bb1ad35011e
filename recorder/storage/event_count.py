"""How many events a log has stored. No checksum shows that its last ones are lost; this does."""

from recorder.storage.database import Database


class EventCount:
    def __init__(self, database: Database) -> None:
        """Begins to count if the log has no count. No event is read, so damage cannot stop it."""
        self._database = database
        if not self._is_kept():
            with database.transaction():
                if not self._is_kept():  # Another program may just have begun.
                    self.begin_again()

    def _is_kept(self) -> bool:
        return bool(self._database.rows("SELECT 1 FROM sqlite_master WHERE name = 'event_count'"))

    def begin_again(self) -> None:
        """From the events that are there."""
        with self._database.transaction():
            db = self._database.db
            db.table("event_count").drop(ignore=True)
            db.table("event_count").create({"stored": int}, strict=True)
            db.execute("INSERT INTO event_count SELECT count(*) FROM events")

    def add(self, count: int) -> None:
        self._database.rows("UPDATE event_count SET stored = stored + ?", (count,))

    def lost(self) -> int:
        sql = "SELECT max(stored) - (SELECT count(*) FROM events) FROM event_count"
        return max(0, int(self._database.rows(sql)[0][0] or 0))
