"""Seasons. Each is a stream of changes, which any log may add to."""

import secrets
from collections.abc import Mapping
from typing import Any

from recorder.storage.events import EventStore, NotFound, Request, Stored, stream_id
from recorder.streams.tournaments import Tournaments
from replay.tournaments.outcomes import Progress
from schemas import limits
from schemas.model.events import ARRANGED, Event
from schemas.model.seasons import USUAL_POINTS, Season, season_from
from schemas.text.typed import excerpt
from schemas.wording.messages import say
from schemas.wording.refusals import Refusal

STREAM = b"s"


class Seasons:
    def __init__(self, log: EventStore, tournaments: Tournaments) -> None:
        self._log, self._tournaments = log, tournaments

    def get(self, season_id: str) -> Season:
        if not self._log.head(stream := stream_id(STREAM, season_id)):
            raise NotFound("no-such-season", id=excerpt(season_id))
        return self._read(stream)

    def newest(self) -> list[Season]:
        return [self._read(stream) for stream in reversed(self._log.streams(STREAM))]

    def events_of(self, season: Season) -> list[Progress]:
        """A season's tournaments by date, without those that are void or only in another log."""
        here = map(self._tournaments.progress, filter(self._tournaments.has, season.tournaments))
        counted = (each for each in here if not each.tournament.void)
        return sorted(counted, key=lambda each: each.tournament.settings.date)

    def begin(self, given: Mapping[str, Any], request: Request) -> tuple[str, Stored]:
        """Start a season. Gives its id."""

        def write() -> Stored:
            season = Season(secrets.token_hex(8), "")
            return self._append(season, {"points": USUAL_POINTS, **given}, request)

        stored = self._log.write_once(request, write)
        return self._read(stored.stream).id, stored

    def change(self, season_id: str, given: Mapping[str, Any], request: Request) -> Stored:
        """`given` may have `name`, `points`, `void`, and the tournaments to `add` and `remove`.

        Replacing points that have changed since the request's head is warned of.
        """

        def write() -> Stored:
            season = self.get(season_id)
            since = self._log.read(stream_id(STREAM, season_id), request.head or season.head)
            if "points" in given and any("points" in event.payload for event in since):
                request.warn([say("season-points-changed", points=list(map(str, season.points)))])
            return self._append(season, given, request)

        return self._log.write_once(request, write)

    def _append(self, season: Season, given: Mapping[str, Any], request: Request) -> Stored:
        added = given.get("add", ())
        if len({*season.tournaments, *added} - {*given.get("remove", ())}) > limits.SEASON_EVENTS:
            raise Refusal("season-full", limit=limits.SEASON_EVENTS)
        if any(self._tournaments.get(each).void for each in added):
            raise Refusal("tournament-void")
        stream, number = stream_id(STREAM, season.id), season.head + 1
        self._log.append(stream, [Event(number, ARRANGED, {"id": season.id, **given})], request)
        return Stored(stream, number)

    def _read(self, stream: bytes) -> Season:
        return season_from(self._log.read_by_time(stream))
