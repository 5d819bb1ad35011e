"""Saved variations. Each is a stream in which every event is one whole version."""

from recorder.storage.events import EventStore, NotFound, Request, Stored, stream_id
from schemas.model.events import BRANCHED, Event
from schemas.model.variations import Variation, variation_from, variation_json
from schemas.text.typed import excerpt

STREAM = b"v"
_OF_MATCH = 4  # Bytes of a stream's id. One match's variations share them, so the index finds them.


def stream_of(match_id: str, variation_id: str) -> bytes:
    return stream_id(STREAM, match_id)[:_OF_MATCH] + stream_id(STREAM, variation_id)[_OF_MATCH:]


class Variations:
    def __init__(self, log: EventStore) -> None:
        self._log = log

    def of_match(self, match_id: str) -> list[Variation]:
        """The latest version of each, oldest first, whoever may read it."""
        streams = self._log.streams(stream_of(match_id, "")[:_OF_MATCH])
        return [each for each in map(self.latest, streams) if each.match == match_id]

    def every(self) -> list[Variation]:
        return [self.latest(stream) for stream in self._log.streams(STREAM)]

    def get(self, match_id: str, variation_id: str) -> Variation:
        if not self._log.head(stream := stream_of(match_id, variation_id)):
            raise NotFound("no-such-variation", id=excerpt(variation_id))
        return self.latest(stream)

    def latest(self, stream: bytes) -> Variation:
        events = self._log.read_by_time(stream)
        return variation_from(events[-1].payload, len(events), events[0].author)

    def put(self, variation: Variation, request: Request) -> Stored:
        """After the version that it names."""
        stream, head = stream_of(variation.match, variation.id), variation.version + 1
        self._log.append(stream, [Event(head, BRANCHED, variation_json(variation))], request)
        return Stored(stream, head)
