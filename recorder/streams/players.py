"""The players' stream: renamings and merges."""

from collections.abc import Mapping, Sequence

from recorder.storage.events import EventStore, Request, Stored, stream_id
from replay.match.player_names import NOBODY, PlayerNames
from schemas.model.events import Event

_STREAM = stream_id(b"u", "players")


class Players:
    def __init__(self, log: EventStore) -> None:
        self._log = log
        self._known = NOBODY

    def player_names(self) -> PlayerNames:
        """The same object for as long as nothing changes."""
        known = self._known
        if known.head == self._log.head(_STREAM):
            return known
        player_names = PlayerNames(self._log.read_by_time(_STREAM))
        self._log.database.after_commit(lambda: setattr(self, "_known", player_names))
        return player_names

    def append(
        self, written: Sequence[tuple[str, Mapping[str, object]]], request: Request
    ) -> Stored:
        events = [Event(n, *each) for n, each in enumerate(written, self._log.head(_STREAM) + 1)]
        self._log.append(_STREAM, events, request)
        return Stored(_STREAM, events[-1].number)
