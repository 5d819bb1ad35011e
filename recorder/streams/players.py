"""What the organiser has said of players: their present names, and which ids are one person."""

from collections.abc import Mapping
from typing import NamedTuple

from recorder.storage.events import EventStore, Request, Stored, stream_id
from schemas.model.events import JOINED, RENAMED, Event
from schemas.model.header import player_id
from schemas.wording.refusals import Refusal

_STREAM = stream_id(b"u", "players")


class Register(NamedTuple):
    head: int
    names: Mapping[str, str]
    merged_into: Mapping[str, str]

    def person(self, player: str) -> str:
        """The id that stands for this player, after any merges."""
        while player in self.merged_into:
            player = self.merged_into[player]
        return player


class Players:
    def __init__(self, log: EventStore) -> None:
        self._log = log

    @property
    def head(self) -> int:
        return self._log.head(_STREAM)

    def register(self) -> Register:
        events = self._log.read_by_time(_STREAM)
        names, merged_into = dict[str, str](), dict[str, str]()
        register = Register(len(events), names, merged_into)
        for event in events:
            if event.type == RENAMED:
                names[event.payload["player"]] = event.payload["name"]
            elif event.type == JOINED:
                player, into = event.payload["player"], event.payload.get("into")
                merged_into.pop(player, None)
                # Two laptops may have merged one pair in opposite directions.
                if into and register.person(into) != player:
                    merged_into[player] = into
        return register

    def rename(self, player: str, name: str, name_is_free: bool, request: Request) -> Stored:
        """Later matches under the new name are this player's too, unless someone else has it."""

        def write() -> Stored:
            register, by_name = self.register(), player_id(name)
            person = register.person(player)
            payloads = [(RENAMED, {"player": person, "name": name})]
            spoken_for = {person, *register.merged_into, *register.merged_into.values()}
            if name_is_free and by_name not in spoken_for:
                payloads.append((JOINED, {"player": by_name, "into": person}))
            return self._append(register, payloads, request)

        return self._log.once(request, write)

    def merge(self, player: str, into: str, request: Request) -> Stored:
        """With no `into`, the player is parted again from whoever they were merged into."""

        def write() -> Stored:
            register = self.register()
            if not into:
                if player not in register.merged_into:
                    raise Refusal("not-merged")
                return self._append(register, [(JOINED, {"player": player})], request)
            dropped, kept = register.person(player), register.person(into)
            if dropped == kept:
                raise Refusal("same-player")
            return self._append(register, [(JOINED, {"player": dropped, "into": kept})], request)

        return self._log.once(request, write)

    def _append(
        self, register: Register, payloads: list[tuple[str, dict[str, str]]], request: Request
    ) -> Stored:
        events = [Event(number, *each) for number, each in enumerate(payloads, register.head + 1)]
        self._log.append(_STREAM, events, request)
        return Stored(_STREAM, events[-1].number)
