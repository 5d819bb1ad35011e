"""Replaces the names of players and their decks, for publishing."""

import re
from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from replay.match.replayed import ReplayedMatch
from schemas.games.spec import SEATS
from schemas.model import events
from schemas.text.spelling import fold, narrow

_KANJI = re.compile("[一-鿿々]+")


def without_names(text: str, names: Iterable[str]) -> str:
    """An event's name, with `…` for each of these players that it mentions, whole or in part."""
    mentions = {part for name in map(narrow, names) for part in _mentions(name)}
    longest_first = sorted(mentions, key=len, reverse=True)
    pattern = "|".join(map(_as_word, longest_first)) or "(?!)"
    hidden, count = re.subn(pattern, "…", narrow(text), flags=re.IGNORECASE)
    return hidden if count else text


def _mentions(name: str) -> set[str]:
    """The parts of a name that could identify its bearer.

    Nothing marks where a Japanese family name ends, so any start or end of a run of kanji counts.
    """
    parts = set(name.split())
    for kanji in _KANJI.findall(name):
        parts.update(part for at in range(len(kanji)) for part in (kanji[:at], kanji[at:]))
    return {name, *(part for part in parts if len(part) > 1)}


class Pseudonyms:
    def __init__(
        self,
        people: Iterable[str],
        names: Iterable[str],
        decks: Iterable[str],
        numbered: Callable[[str, int], str],
        lot: Random,
    ) -> None:
        """Number players and decks at random, since any order could give people away.

        `people` has the players' ids, and `names` every name that they have had. No search can tell
        that 山ちゃん速攻 is 山本太郎's, so each of `decks` is replaced whole.
        """
        replaced = sorted({fold(deck) for deck in decks if deck})
        lot.shuffle(replaced)
        self._decks = {deck: numbered("deck", number) for number, deck in enumerate(replaced, 1)}
        players = sorted(set(people))
        lot.shuffle(players)
        self._numbered = {
            player: numbered("player", number) for number, player in enumerate(players, 1)
        }
        self._names, self._texts = set(names), dict[str, str]()

    def name(self, person: str) -> str:
        return self._numbered[person]

    def deck(self, name: str) -> str:
        return self._decks.get(fold(name), name)

    def text(self, text: str) -> str:
        """An event's or a round's name, without any player that it mentions."""
        if text not in self._texts:
            self._texts[text] = without_names(text, self._names)
        return self._texts[text]

    def match(self, match: ReplayedMatch, event: str) -> ReplayedMatch:
        """The match under these names, and with `event` as its event's.

        Notes are left out, since they may name someone in ways that no search would find.
        """

        def entrant(seat: str, written: Mapping[str, Any]) -> dict[str, object]:
            replaced = {
                "name": self.name(
                    match.player_names.person(match.typed_header.seats[seat].player_id)
                ),
                "player": "",
                "archetype": self.deck(written.get("archetype") or ""),
            }
            return {key: replaced.get(key, value) for key, value in written.items()}

        def header(payload: Mapping[str, Any]) -> dict[str, object]:
            seats = {seat: entrant(seat, payload[seat]) for seat in SEATS if seat in payload}
            texts = {key: self.text(payload[key]) for key in ("round", "table") if payload.get(key)}
            texts |= {"event": event} if payload.get("event") else {}
            return {**payload, **seats, **texts}

        stream = [
            replace(each, payload=header(each.payload))
            if each.type in (events.OPENED, events.AMENDED)
            else each
            for each in match.events
            if each.type not in (events.NOTED, events.ERASED)
        ]
        return ReplayedMatch(stream, match.pinned)


def _as_word(name: str) -> str:
    """A pattern for a name as a whole word, so that “Ren” is not found in “Current”.

    Japanese has no spaces, so only ASCII edges are bounded.
    """
    before = "(?<![a-z0-9])" if name[:1].isascii() and name[:1].isalnum() else ""
    after = "(?![a-z0-9])" if name[-1:].isascii() and name[-1:].isalnum() else ""
    return before + re.escape(name) + after
