"""Replaces the names of players and their decks, for publishing."""

import re
from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from replay.match.replayed import ReplayedMatch
from schemas.games.shape import SEATS
from schemas.model import events
from schemas.model.header import player_id
from schemas.text.spelling import fold, narrow


class Pseudonyms:
    def __init__(
        self,
        names: Iterable[str],
        former: Iterable[str],
        decks: Iterable[str],
        numbered: Callable[[str, int], str],
        lot: Random,
    ) -> None:
        """Numbered by lot, since the order of entry or of the alphabet would give people away.

        No search can tell that 山本式速攻 is 山本太郎's, so each of `decks` is replaced whole.
        """
        replaced = sorted({fold(deck) for deck in decks if deck})
        lot.shuffle(replaced)
        self._decks = {deck: numbered("deck", number) for number, deck in enumerate(replaced, 1)}
        spellings = {narrow(name) for name in names}
        # Only present names are numbered, so that the numbers have no gaps.
        players = sorted({player_id(name) for name in spellings})
        spellings |= {narrow(name) for name in former}
        lot.shuffle(players)
        self._names = {
            player: numbered("player", number) for number, player in enumerate(players, 1)
        }
        parts = {part for name in spellings for part in name.split() if len(part) > 1}
        longest_first = sorted(spellings | parts, key=len, reverse=True)
        self._mention = re.compile("|".join(map(_as_word, longest_first)) or "(?!)", re.IGNORECASE)

    def name(self, name: str) -> str:
        return self._names[player_id(name)]

    def deck(self, name: str) -> str:
        return self._decks.get(fold(name), name)

    def text(self, text: str) -> str:
        """An event's name, without any player that it mentions."""
        hidden, mentions = self._mention.subn("…", narrow(text))
        return hidden if mentions else text

    def match(self, match: ReplayedMatch) -> ReplayedMatch:
        """Notes are left out, since they may name someone in ways that no search would find."""

        def entrant(seat: str, written: Mapping[str, Any]) -> dict[str, object]:
            replaced = {
                "name": self.name(match.header.players[seat]),
                "player": "",
                "archetype": self.deck(written.get("archetype") or ""),
            }
            return {key: replaced.get(key, value) for key, value in written.items()}

        def header(payload: Mapping[str, Any]) -> dict[str, object]:
            seats = {seat: entrant(seat, payload[seat]) for seat in SEATS if seat in payload}
            texts = {
                k: self.text(payload[k]) for k in ("event", "round", "table") if payload.get(k)
            }
            return {**payload, **seats, **texts}

        stream = [
            replace(event, payload=header(event.payload))
            if event.type in (events.OPENED, events.AMENDED)
            else event
            for event in match.events
            if event.type not in (events.NOTED, events.ERASED)
        ]
        return ReplayedMatch(stream, match.pinned)


def _as_word(name: str) -> str:
    """“Ren” is not mentioned in “Current”. Japanese has no spaces to go by."""
    before, after = (edge.isascii() and edge.isalnum() for edge in (name[:1], name[-1:]))
    return "(?<![a-z0-9])" * before + re.escape(name) + "(?![a-z0-9])" * after
