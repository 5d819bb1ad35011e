"""Tells what has been stored lately, by any process, at the cost of one pragma if nothing has."""

import threading
from typing import Any

from recorder.storage.database import Database, explained

_MOST = 4096  # Events to look through, and streams to remember.
_OF_EVERY_MATCH = b"uc"  # The players' and the catalogues' streams.
_OTHER_THAN_EVENTS = """
    SELECT (SELECT count(revoked) FROM access_keys), (SELECT count(ended) FROM player_keys),
    (SELECT user_version FROM pragma_user_version), (SELECT max(position) FROM events)"""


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
        self.memo: dict[object, Any] = {}  # For `Database.trust`, as of the latest look.

    def look(self) -> int:
        """The present moment."""
        with self._lock, explained():
            if (
                version := self._connection.execute("PRAGMA data_version").fetchall()
            ) != self._version:
                self._catch_up()
                self._version = version
            return self._moment

    def has_any(self, stream: bytes, since: int, or_of_rights: bool) -> bool:
        """Whether that match may read otherwise now; or whose seat or table it is."""
        self.look()
        latest = max(self._of_all, self._of_stream.get(stream, 0), or_of_rights * self._of_rights)
        return latest > since

    def _catch_up(self) -> None:
        moment = self._moment + 1
        ((*keys, position),) = self._connection.execute(_OTHER_THAN_EVENTS).fetchall()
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
