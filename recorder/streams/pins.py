"""The catalogues that matches pin. Each is stored once, under its content's hash."""

from recorder.storage.database import StorageFailure
from recorder.storage.events import EventStore, Request, stream_id
from schemas.games import SHAPES
from schemas.model.cards import Catalogue, card_from
from schemas.model.events import PINNED, Event

STREAM = b"p"


class Pins:
    def __init__(self, log: EventStore) -> None:
        self._log = log
        self._loaded: dict[str, Catalogue] = {}  # A digest names one content for ever.

    def get(self, digest: str) -> Catalogue:
        if digest not in self._loaded:
            events = self._log.read(stream_id(STREAM, digest))
            if not events:
                raise StorageFailure("log-damaged", detail=f"catalogue {digest}")
            shape = SHAPES[events[0].payload["game"]]
            cards = [card_from(shape, card) for card in events[0].payload["cards"]]
            self._loaded[digest] = Catalogue(shape, cards)
        return self._loaded[digest]

    def keep(self, catalogue: Catalogue, author: str) -> None:
        stream = stream_id(STREAM, catalogue.digest)
        if not self._log.head(stream):
            payload = {"game": catalogue.shape.name, "cards": [card.written for card in catalogue]}
            self._log.append(stream, [Event(1, PINNED, payload)], Request(author=author))
