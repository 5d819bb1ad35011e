"""What a match is, apart from its actions: the game, the players, their decks, the result.

A leader, the card beside the deck, is stored and shown under its game's own word for it.
"""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, NotRequired, TypedDict

from schemas.games import LEADERS, SPECS
from schemas.games.spec import OTHER, SEATS, GameSpec
from schemas.text.spelling import Spellings, narrow

OUTCOMES: Spellings = {"A": (), "B": (), "draw": ("引き分け", "引分"), "double-loss": ("両者敗北",)}
REASONS: Spellings = {
    "reported": ("報告",),
    "time": ("時間切れ",),
    "ruling": ("裁定",),
    "no-show": ("不戦", "不戦勝"),
    "concession": ("投了",),
}


COMPUTER = "computer"  # The player id of a program. A match against it is practice.
# Kifuda's own engine in seat B, from its weakest to its strongest. Both languages read these.
ENGINE_NAMES = ("CPU Lv.1", "CPU Lv.2", "CPU Lv.3")
APP_OPPONENT = "CPU"  # The program in a replay code.


class Result(NamedTuple):
    winner: str  # A seat, `draw` or `double-loss`.
    reason: str = "reported"


class DeckCard(NamedTuple):
    name: str
    kind: str
    copies: int


class Entrant(NamedTuple):
    """Who sits in one seat, and with what."""

    name: str
    player: str = ""  # Tells namesakes apart. Empty where the name decides.
    deck: tuple[DeckCard, ...] = ()  # Empty where the list is not known.
    size: int = 0  # The deck's size where there is no list; 0 for the game's usual size.
    leader: str = ""
    archetype: str = ""

    @property
    def player_id(self) -> str:
        return self.player or player_id(self.name)

    @property
    def deck_size(self) -> int:
        return sum([card.copies for card in self.deck]) or self.size


class Header(NamedTuple):
    id: str
    game: str
    rules: str
    seats: Mapping[str, Entrant]
    first: str = ""
    date: str = ""
    event: str = ""
    round: str = ""
    table: str = ""
    options: tuple[str, ...] = ()
    void: bool = False  # It is kept, but counts nowhere.

    @property
    def players(self) -> dict[str, str]:
        return {seat: entrant.name for seat, entrant in self.seats.items()}

    @property
    def is_practice(self) -> bool:
        """Whether a program played one seat. Nobody confirms such a match, and no figure has it."""
        return any(entrant.player == COMPUTER for entrant in self.seats.values())

    @property
    def engine_level(self) -> int:
        """The strength, from 1, of the engine that deals and plays this match, or else 0."""
        engine, is_listed = self.seats["B"], all(each.deck for each in self.seats.values())
        is_engine = engine.player == COMPUTER and engine.name in ENGINE_NAMES and is_listed
        return ENGINE_NAMES.index(engine.name) + 1 if is_engine else 0


class Place(TypedDict):
    """Where in a tournament a match is played, as its `opened` event has it."""

    id: str
    pairing: str
    open_lists: NotRequired[bool]


def player_id(name: str) -> str:
    """The id of the player that a name alone stands for: the same in every log."""
    spelling = " ".join(narrow(name).casefold().split())
    return hashlib.blake2b(spelling.encode(), digest_size=6).hexdigest()


def header_json(header: Header) -> dict[str, Any]:
    written = {key: value for key, value in header._asdict().items() if value and key != "seats"}
    if header.options:
        written["options"] = list(header.options)
    return written | {seat: _entrant_json(SPECS[header.game], header.seats[seat]) for seat in SEATS}


def _entrant_json(spec: GameSpec, entrant: Entrant) -> dict[str, object]:
    written = {key: value for key, value in spelt_out(spec, entrant._asdict()).items() if value}
    if entrant.deck:
        written["deck"] = deck_json(entrant.deck)
    return written


def deck_json(deck: Iterable[DeckCard]) -> dict[str, dict[str, int]]:
    by_kind: dict[str, dict[str, int]] = {}
    for name, kind, copies in deck:
        by_kind.setdefault(kind, {})[name] = copies
    return by_kind


def deck_from(by_kind: Mapping[str, Mapping[str, int]]) -> tuple[DeckCard, ...]:
    return tuple([DeckCard(name, kind, n) for kind in by_kind for name, n in by_kind[kind].items()])


def header_from(written: Mapping[str, Any]) -> Header:
    plain = {key: written[key] for key in Header._fields if key in written}
    seats = {seat: _entrant_from(written[seat]) for seat in SEATS}
    plain["options"] = tuple(written.get("options", ()))
    return Header(**plain, seats=seats)


def _entrant_from(written: Mapping[str, Any]) -> Entrant:
    name, given = written["name"], written.get
    deck, leader = deck_from(given("deck", {})), leader_in(written)
    return Entrant(
        name, given("player", ""), deck, given("size", 0), leader, given("archetype", "")
    )


def amended(written: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A header's JSON with some of its keys changed. An empty value clears its key.

    With `swapped`, the players first change seats, each with their deck.
    """
    if "swapped" in changes:
        written = {**written, **{seat: written[OTHER[seat]] for seat in SEATS}}
    merged = {**written, **changes, "swapped": False}
    for seat in SEATS:
        entrant = {**written[seat], **changes.get(seat, {})}
        merged[seat] = {key: value for key, value in entrant.items() if value}
    return {key: value for key, value in merged.items() if value}


def leaders_by_kind(spec: GameSpec, leader: str) -> dict[str, str]:
    """A leader under every game's word for one, so that all games' rows have the same fields."""
    return {kind: leader if kind == spec.leader else "" for kind in LEADERS}


def spelt_out(spec: GameSpec, fields: Mapping[str, object]) -> dict[str, object]:
    """The fields in the same order, with `leader` renamed to its game's word for it."""
    spelt: dict[str, object] = {}
    for name, value in fields.items():
        spelt |= leaders_by_kind(spec, str(value)) if name == "leader" else {name: value}
    return spelt


def leader_in(written: Mapping[str, object]) -> str:
    return str(next(filter(None, map(written.get, LEADERS)), ""))


def with_leader(written: Mapping[str, Any]) -> dict[str, Any]:
    """Stored fields, with the game's word for its leader renamed to `leader`."""
    others = {name: value for name, value in written.items() if name not in LEADERS}
    return others | {"leader": leader_in(written)}
