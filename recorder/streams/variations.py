"""Saved variations. Each is a stream of whole versions, and of its places in other histories."""

from recorder.storage.events import EventStore, NotFound, Request, Stored, stream_id
from recorder.streams.matches import Matches
from replay.study.marks import fit_of
from schemas.model.events import ANCHORED, BRANCHED, MERGING, Event
from schemas.model.variations import StepPlace, Variation, variation_from, variation_json
from schemas.text.typed import excerpt

STREAM = b"v"
CONFLICTS = b"x"
_ID_PREFIX_LENGTH = 53  # Characters. With a conflict's id, that makes the longest id of a sheet.
_OF_MATCH = 4  # Bytes of a stream's id. One match's variations share them, so the index finds them.
_CONFLICT_SUBJECT = """
    SELECT json_extract(payload, '$.id'), json_extract(payload, '$.events[0].payload.id')
    FROM events WHERE stream = ? AND number = 1"""


def stream_of(match_id: str, variation_id: str) -> bytes:
    return stream_id(STREAM, match_id)[:_OF_MATCH] + stream_id(STREAM, variation_id)[_OF_MATCH:]


def duplicate_id(match_id: str, conflict_id: str) -> str:
    """The id of another log's version of a match, when the organiser keeps both."""
    return f"{match_id[:_ID_PREFIX_LENGTH]}-{conflict_id}"


def private_streams(log: EventStore) -> set[bytes]:
    """The streams of players' private notes and lines."""
    return {
        stream
        for stream in log.streams(STREAM)
        if any("owner" in event.payload for event in log.read(stream))
    }


class Variations:
    """A match that was kept twice has another id in each log. So variations are stored under the
    id that the two versions share, and each is shown on the version that it was written on."""

    def __init__(self, log: EventStore, matches: Matches) -> None:
        self._log, self._matches = log, matches

    def stored_under(self, match_id: str) -> list[Variation]:
        """The latest version of each variation with that `match`, oldest first."""
        streams = self._log.streams(stream_of(match_id, "")[:_OF_MATCH])
        return [each for each in map(self.latest, streams) if each.match == match_id]

    def of_match(self, match_id: str) -> list[Variation]:
        """The variations that a match shows, oldest first, whoever may read them."""
        shared_id = self.shared_id(match_id)
        stored = self.stored_under(shared_id)
        if stored and (duplicates := self._duplicates().get(shared_id)):
            stored = [each for each in stored if match_id in self._shown_on(each, duplicates)]
        return stored + (self.stored_under(match_id) if shared_id != match_id else [])

    def every(self) -> list[Variation]:
        """Every variation, oldest first. Its `match` is the one that shows it."""
        duplicates = self._duplicates()
        return [
            each._replace(match=self._shown_on(each, duplicates[each.match])[0])
            if each.match in duplicates
            else each
            for each in map(self.latest, self._log.streams(STREAM))
        ]

    def get(self, match_id: str, variation_id: str) -> Variation:
        for stored_under in (match_id, self.shared_id(match_id)):
            if self._log.head(stream := stream_of(stored_under, variation_id)):
                return self.latest(stream)
        raise NotFound("no-such-variation", id=excerpt(variation_id))

    def latest(self, stream: bytes) -> Variation:
        return variation_from(self._log.read_by_time(stream))

    def put(self, variation: Variation, request: Request) -> Stored:
        """After the version that it names."""
        stream, head = stream_of(variation.match, variation.id), variation.version + 1
        self._log.append(stream, [Event(head, BRANCHED, variation_json(variation))], request)
        return Stored(stream, head)

    def anchor(self, variation: Variation, place: StepPlace) -> None:
        """Record which step the variation has in another history of its match."""
        stream = stream_of(variation.match, variation.id)
        payload = {"id": variation.id, "match": variation.match, "origin": variation.origin}
        event = Event(self._log.head(stream) + 1, ANCHORED, payload | place._asdict())
        self._log.append(stream, [event], Request(author=MERGING))

    def shared_id(self, match_id: str) -> str:
        """The match's own id; or for a version that was kept beside another, the id they shared."""
        conflict = stream_id(CONFLICTS, match_id.rpartition("-")[2])
        for conflict_id, subject in self._log.database.rows(_CONFLICT_SUBJECT, (conflict,)):
            if match_id == duplicate_id(subject, conflict_id):
                return self.shared_id(subject)
        return match_id

    def _duplicates(self) -> dict[str, list[str]]:
        """The ids of the versions that were kept as matches of their own, by the id they shared."""
        duplicates: dict[str, list[str]] = {}
        for stream in self._log.streams(CONFLICTS):
            for conflict_id, subject in self._log.database.rows(_CONFLICT_SUBJECT, (stream,)):
                if self._matches.has(duplicate := duplicate_id(subject, conflict_id)):
                    duplicates.setdefault(self.shared_id(subject), []).append(duplicate)
        return duplicates

    def _shown_on(self, variation: Variation, duplicates: list[str]) -> list[str]:
        """The versions that the variation fits best. If it fits none, the one with its id."""
        fits = {
            each: fit_of(variation, self._matches.get(each))
            for each in (variation.match, *duplicates)
            if self._matches.has(each)
        }
        if not (found := [fit.rank for fit in fits.values() if fit]):
            return [variation.match]
        return [each for each, fit in fits.items() if fit and fit.rank == max(found)]
