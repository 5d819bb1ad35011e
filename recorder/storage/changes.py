"""Tells what has been stored lately, by any process, at the cost of one pragma if nothing has."""

import threading
from typing import Any

from recorder.storage.database import Database, explained

_MOST = 4096  # Events to look through, and streams to remember.
_OF_EVERY_MATCH = b"uc"  # The players' and the catalogues' streams.
_OTHER_THAN_EVENTS = """
    SELECT (SELECT count(revoked) FROM access_keys), (SELECT count(ended) FROM player_keys),
    (SELECT max(position) FROM events)"""


class Changes:
    """Moments are counted from 1, and move on whenever a look finds something new."""

    def __init__(self, database: Database) -> None:
        self._connection = database.onlooker()
        self._lock = threading.Lock()
        self._version: object = None
        self._keys: object = None
        self._position = self._moment = 0
        self._of_all = self._of_rights = 0
        self._of_stream: dict[bytes, int] = {}
        self.memo: dict[object, Any] = {}  # For `Database.trusting`, as of the latest look.

    def look(self) -> int:
        """The present moment."""
        with self._lock, explained():
            if (
                version := self._connection.execute("PRAGMA data_version").fetchall()
            ) != self._version:
                self._catch_up()
                self._version = version
            return self._moment

    def latest_memo(self) -> dict[object, Any]:
        self.look()
        return self.memo

    def of_stream(self, stream: bytes) -> int:
        """The moment at which it last grew, as far as the looks since `of_all` have seen."""
        return self._of_stream.get(stream, 0)

    def of_all(self, or_of_tables: bool) -> int:
        """When anything last changed that every match shows, or any key; or who sits where."""
        return max(self._of_all, or_of_tables * self._of_rights)

    def _catch_up(self) -> None:
        moment = self._moment + 1
        ((*keys, position),) = self._connection.execute(_OTHER_THAN_EVENTS).fetchall()
        keys += self._connection.execute("PRAGMA user_version").fetchall()
        position = position or 0
        if keys != self._keys or not 0 <= position - self._position < _MOST - len(self.memo):
            self._of_all, self._keys, self._of_stream, self.memo = moment, keys, {}, {}
        else:
            sql = "SELECT stream, number, checksum FROM events WHERE position BETWEEN ? AND ?"
            for stream, *last in self._connection.execute(
                sql, (self._position + 1, position)
            ).fetchall():
                self._of_stream[stream], self.memo[stream] = moment, tuple(last)
                if stream[:1] in _OF_EVERY_MATCH:
                    self._of_all = moment
                elif stream[:1] == b"t":
                    self._of_rights = moment
        self._position, self._moment = position, moment
