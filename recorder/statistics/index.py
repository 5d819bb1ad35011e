"""The projections, held in memory as sets of seats and kept up to date by reading only new rows."""

import re
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from typing import Any, NamedTuple, cast

from recorder.projections import MatchRow, SeatColumns, seat_in
from recorder.statistics.lists import Lists
from recorder.statistics.seats import Seats, seats_at
from recorder.storage.database import Database
from recorder.streams.cards import Cards
from recorder.streams.players import Players
from replay.analysis.tallies import DEEDS, list_id
from replay.match.register import NOBODY, Register
from schemas.games import SHAPES
from schemas.games.shape import OTHER, SEATS
from schemas.model.cards import card_id
from schemas.model.decks import respelt
from schemas.model.header import DeckCard
from schemas.text.spelling import fold, narrow

SHORT_TURNS = 3  # A concession by this turn is "very short".
Histogram = dict[int, Seats]  # The seats that have each value.
_Renamed = Mapping[tuple[str, str], str]  # A card's present name, by its game and a former id.
_NUMBERED_ROUND = r"(?:R|Round|第)? ?([0-9]{1,6}) ?(?:回戦)?"


class IndexedMatch(NamedTuple):
    """One match. These sort as ratings take them: by date, round, creation and id."""

    day: str
    round: float
    stored: int
    id: str
    number: int
    game: str
    players: tuple[str, str]
    named: tuple[tuple[str, str], ...]  # Each player's id, and their name as it was typed.
    rated: str  # `A`, `B` or `draw`; empty if it does not count.


def _round_order(text: str | None) -> float:
    """Round 10 follows round 9, and a named round such as a final follows them all."""
    found = re.fullmatch(_NUMBERED_ROUND, narrow(text or "0"), re.IGNORECASE)
    return int(found[1]) if found else float("inf")


def _counts(row: MatchRow) -> bool:
    is_left_out = row["reason"] == "no-show" or row["void"] or row["unconfirmed"]
    return bool(row["winner"]) and not is_left_out


def _traits(
    row: MatchRow, seat: str, own: SeatColumns, enemy: SeatColumns
) -> Iterator[tuple[str, object]]:
    winner = row["winner"]
    yield from (
        (key, row.get(key)) for key in ("game", "day", "event", "tournament", "reason", "logged")
    )
    yield from (("player", own.player), ("typed archetype", own.archetype))
    if own.leader:
        yield SHAPES[row["game"]].leader, own.leader
    yield "month", row["day"][:7]
    if row["first"]:
        yield from (("first", row["first"]), ("first", "yes" if row["first"] == seat else "no"))
    result = (
        "undecided"
        if not winner
        else "win"
        if winner == seat
        else "draw"
        if winner == "draw"
        else "loss"
    )
    yield "result", result
    is_counted = _counts(row)
    is_sound = is_counted and not row["needs_repair"]
    flags = {
        "counted": is_counted,
        "void": row["void"],
        "unconfirmed": row["unconfirmed"],
        "repair": row["needs_repair"],
        "listed": is_sound and own.list,
        "logged": is_sound and row["logged"] == "whole",
        "labelled": own.archetype,
        "mirror": own.archetype and fold(own.archetype) == fold(enemy.archetype or ""),
        "ordered": row["first"],
        "short": row["reason"] == "concession"
        and row["logged"] == "whole"
        and row["turn"] <= SHORT_TURNS,
    }
    yield from (("is", name) for name, holds in flags.items() if holds)
    if flags["logged"]:
        yield "turns", str(row["turn"])


class Index:
    """A match that changes comes back under a new number, and its old seats are forgotten.

    So an index that has kept up holds just what a new one would: no old name, no list closed again.
    """

    def __init__(self, epoch: str, renamed: _Renamed) -> None:
        self.epoch, self.renamed = epoch, renamed
        self.last = 0
        self.alive: Seats = 0
        self.matches: dict[str, IndexedMatch] = {}
        self.in_order: list[IndexedMatch] = []
        self.by: dict[str, dict[str, Seats]] = defaultdict(dict)
        self.lists = Lists()
        self.cards: dict[tuple[str, str], dict[str, Histogram]] = defaultdict(dict)
        self.race: dict[tuple[str, int], Histogram] = defaultdict(dict)
        self.typed_names: dict[str, str] = {}
        self.register = NOBODY
        self.archetypes: dict[str, str] = {}  # The usual spelling of each folded name.
        self._spellings: dict[str, list[str]] = {}
        self._misspelt: Seats = 0  # Those whose lists may have a card under a former name.

    def having(self, trait: str, value: str) -> Seats:
        return self.by[trait].get(value, 0)

    @property
    def standing(self) -> Seats:
        return self.alive & ~self.having("is", "void")

    def ids_of(self, player: str) -> list[str]:
        """The player's own id, then those merged into it."""
        person = self.register.person(player)
        return [person, *self._spellings.get(person, ())]

    def of_player(self, player: str) -> Seats:
        seats = 0
        for each in self.ids_of(player):
            seats |= self.having("player", each)
        return seats

    def name(self, player: str) -> str:
        """As the organiser last renamed them, or else as their latest match has it."""
        ids = self.ids_of(player)
        typed = (self.typed_names[each] for each in ids if each in self.typed_names)
        return self.register.names.get(ids[0]) or next(typed, "")

    def people(self) -> list[str]:
        return list(dict.fromkeys(map(self.register.person, self.typed_names)))

    def use(self, register: Register) -> None:
        self.register, self._spellings = register, {}
        for player in register.merged_into:
            self._spellings.setdefault(register.person(player), []).append(player)

    def catch_up(self, database: Database) -> None:
        sql = "SELECT * FROM matches WHERE number > ? ORDER BY stored"
        rows = cast(list[MatchRow], database.records(sql, (self.last,)))
        if not rows:
            return
        self._add_details(database)
        former = {each for _, each in self.renamed}
        for card in (card for card in self.cards if card_id(*card) in former):
            for having in self.cards[card].get("copies", {}).values():
                self._misspelt |= having
        found: dict[tuple[str, object], list[int]] = defaultdict(list)
        gone = []
        for row in rows:
            seats = {seat: self._present(database, row, seat) for seat in SEATS}
            for place, (seat, own) in enumerate(seats.items(), 2 * row["number"]):
                for trait in (("alive", "yes"), *_traits(row, seat, own, seats[OTHER[seat]])):
                    found[trait].append(place)
                if own.list:
                    self.lists.add(place, own.list, own.archetype or "", own.player)
            if old := self.matches.get(row["id"]):
                gone += [2 * old.number, 2 * old.number + 1]
            self.matches[row["id"]] = _indexed(row, *seats.values())
        self.alive |= seats_at(found.pop(("alive", "yes")))
        self._forget(seats_at(gone))
        self.lists.forget(gone)
        for (trait_name, value), places in found.items():
            if isinstance(value, str):
                self.by[trait_name][value] = self.having(trait_name, value) | seats_at(places)
        self._join_archetypes()
        kept = [match for match in self.in_order if self.matches[match.id] is match]
        self.in_order = sorted([*kept, *(self.matches[row["id"]] for row in rows)])
        self.typed_names = dict(chain.from_iterable(match.named for match in self.in_order))
        self.last = max(row["number"] for row in rows)

    def _join_archetypes(self) -> None:
        """Spellings that differ only in case, width or kana are one, under the most used."""
        typed, joined, standing = self.by["typed archetype"], dict[str, Seats](), self.standing
        self.archetypes = {}
        for name in sorted(typed, key=lambda name: (-(typed[name] & standing).bit_count(), name)):
            usual = self.archetypes.setdefault(fold(name), name)
            joined[usual] = joined.get(usual, 0) | typed[name]
        self.by["archetype"] = joined

    def _present(self, database: Database, row: MatchRow, seat: str) -> SeatColumns:
        """A seat's leader and list, as they are under the cards' present names."""
        own, game = seat_in(row, seat), row["game"]
        if not self.renamed:
            return own

        def name_of(name: str, kind: str) -> str:
            return self.renamed.get((game, card_id(name, kind)), name)

        leader, place = name_of(own.leader, SHAPES[game].leader), 2 * row["number"] + (seat == "B")
        if not own.list or (leader == own.leader and not self._misspelt >> place & 1):
            return own._replace(leader=leader)
        sql = "SELECT card, kind, copies FROM seat_cards WHERE match = ? AND seat = ? AND copies"
        deck = respelt(map(DeckCard._make, database.rows(sql, (row["number"], seat))), name_of)
        return own._replace(leader=leader, list=list_id(deck, leader) or own.list)

    def _forget(self, gone: Seats) -> None:
        if not gone:
            return
        self.alive &= ~gone
        of_cards = (histogram for values in self.cards.values() for histogram in values.values())
        every: list[dict[Any, Seats]] = [*self.by.values(), *self.race.values(), *of_cards]
        for sets in every:
            for value in [value for value, seats in sets.items() if seats & gone]:
                sets[value] &= ~gone
                if not sets[value]:
                    del sets[value]
        for card in [card for card, values in self.cards.items() if not any(values.values())]:
            del self.cards[card]

    def _add_details(self, database: Database) -> None:
        def add(histogram: Histogram, value: int, places: str) -> None:
            histogram[value] = histogram.get(value, 0) | seats_at(map(int, places.split(",")))

        def grouped(table: str, columns: str, condition: str = "TRUE") -> list[Any]:
            sql = f"SELECT {columns}, group_concat(2 * match + (seat = 'B')) FROM {table}"
            return database.rows(
                f"{sql} WHERE match > ? AND {condition} GROUP BY 1, 2, 3", (self.last,)
            )

        for column in ("copies", "played_turn", *DEEDS):
            for card, kind, *rest in grouped("seat_cards", f"card, kind, {column}", column):
                add(self.cards[card, kind].setdefault(column, {}), *rest)
        for measure, turn, *rest in grouped("seat_turns", "measure, turn, value"):
            add(self.race[measure, turn], *rest)


def _indexed(row: MatchRow, a: SeatColumns, b: SeatColumns) -> IndexedMatch:
    is_rated = row["winner"] in (*SEATS, "draw") and _counts(row)
    return IndexedMatch(
        row["day"],
        _round_order(row["round"]),
        row["stored"],
        row["id"],
        row["number"],
        row["game"],
        (a.player, b.player),
        () if row["void"] else ((a.player, a.name), (b.player, b.name)),
        (row["winner"] or "") if is_rated else "",
    )


class Indexer:
    def __init__(self, database: Database, players: Players, cards: Cards) -> None:
        self._database, self._players, self._cards = database, players, cards
        self._index = Index("", {})
        self._lock = threading.RLock()

    @contextmanager
    def current(self) -> Iterator[Index]:
        """The index as of the latest commit by any process. It holds still until the block ends."""
        assert not self._database.writing, "it must never learn of rows that may be rolled back"
        with self._lock:
            with self._database.db.atomic():  # One snapshot for all of the tables.
                ((epoch,),) = self._database.rows(
                    "SELECT layout FROM projections WHERE name = 'epoch'"
                )
                renamed = {
                    (game, card_id(alias, card.kind)): card.name
                    for game, shape in SHAPES.items()
                    for card in self._cards.catalogue(shape)
                    for alias in card.aliases
                }
                if (epoch, renamed) != (self._index.epoch, self._index.renamed):
                    self._index = Index(epoch, renamed)
                self._index.catch_up(self._database)
                if (register := self._players.register()) is not self._index.register:
                    self._index.use(register)
            yield self._index
