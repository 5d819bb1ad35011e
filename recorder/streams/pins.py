"""The catalogues that matches pin. Each is stored once, under its content's hash.

One that only adds or corrects a few cards is stored as those, with the hash of its `base`. Each
time the catalogue has grown by a quarter it is stored whole, so that damage to one costs little.
"""

import threading
from collections import OrderedDict
from collections.abc import Mapping
from typing import Any

from recorder.storage.database import StorageFailure
from recorder.storage.events import EventStore, Request, stream_id
from schemas.games import SPECS
from schemas.model.cards import Catalogue, card_from, shipped_cards
from schemas.model.events import PINNED, Event

STREAM = b"p"
_IN_MEMORY = 64


class Pins:
    def __init__(self, log: EventStore) -> None:
        self._log = log
        self._loaded: OrderedDict[str, Catalogue] = OrderedDict()  # A digest never changes meaning.
        self._lock = threading.Lock()
        self._latest: dict[str, Catalogue] = {}  # By game.
        self._whole: dict[str, int] = {}  # The size of the last that was stored whole.

    def get(self, digest: str) -> Catalogue:
        """Through its bases in a loop, since there can be thousands."""
        chain: dict[str, Mapping[str, Any]] = {}
        while digest and (catalogue := self._loaded.get(digest)) is None:
            events = self._log.read(stream_id(STREAM, digest))
            if not events or digest in chain:
                raise StorageFailure("log-damaged", detail=f"catalogue {digest}")
            chain[digest] = events[0].payload
            digest = events[0].payload.get("base", "")
        for digest, payload in reversed(chain.items()):
            catalogue = _built(catalogue, payload)
            self._remember(digest, catalogue)
        assert catalogue is not None
        return catalogue

    def named_by(self, payload: Mapping[str, Any]) -> Catalogue:
        """What another log's event stands for. Its base must be here."""
        catalogue = _built(self.get(payload["base"]) if "base" in payload else None, payload)
        self._remember(catalogue.digest, catalogue)
        return catalogue

    def has(self, digest: str) -> bool:
        return bool(self._log.head(stream_id(STREAM, digest)))

    def keep(self, catalogue: Catalogue, author: str) -> None:
        if not self.has(catalogue.digest):
            payload = {"game": catalogue.spec.name, **self._shortest(catalogue)}
            stream = stream_id(STREAM, catalogue.digest)
            self._log.append(stream, [Event(1, PINNED, payload)], Request(author=author))
        self._latest[catalogue.spec.name] = catalogue

    def _shortest(self, catalogue: Catalogue) -> dict[str, object]:
        game = catalogue.spec.name
        base = self._latest.get(game) if len(catalogue) < 1.25 * self._whole.get(game, 0) else None
        # The latest may have been rolled back.
        if base and base != shipped_cards(base.spec) and self.has(base.digest):
            known = base.by_id.get
            new = [c for key, c in catalogue.by_id.items() if known(key) is not c != known(key)]
            if 2 * len(new) < len(catalogue) and base.plus(new).by_id == catalogue.by_id:
                return {"base": base.digest, "cards": [card.written for card in new]}
        self._whole[game] = len(catalogue)
        return {"cards": [card.written for card in catalogue]}

    def _remember(self, digest: str, catalogue: Catalogue) -> None:
        with self._lock:
            self._loaded[digest] = catalogue
            if len(self._loaded) > _IN_MEMORY:
                self._loaded.popitem(last=False)


def _built(base: Catalogue | None, payload: Mapping[str, Any]) -> Catalogue:
    spec = SPECS[payload["game"]]
    cards = [card_from(spec, card) for card in payload["cards"]]
    return Catalogue(spec, cards) if base is None else base.plus(cards)
