"""What a league's members know to be so. It shares no code with Kifuda. Everyone is invented."""

from dataclasses import dataclass, field
from itertools import count
from random import Random

from tests.client import Client

# Each person's name, and another way in which someone might type it.
SPELLINGS = {
    "佐藤 蓮": "佐藤蓮",
    "Haru": "haru",
    "ナギ": "なぎ",
    "Mio": "Ｍｉｏ",
    "Quentin": "QUENTIN",
    "山本 太郎": "山本　太郎",
}
FISH = [f"架空の魚{number}" for number in range(20)]
# For each game, a list. Its first card is the one that is written down as held.
DECKS = {"kds": {"金野": 20}, "umi": dict.fromkeys(FISH, 2)}


@dataclass(eq=False)
class Deck:
    id: str
    game: str
    name: str
    cards: list
    version: int
    is_open: bool = False


@dataclass(eq=False)
class Person:
    name: str
    typed: str
    id: str
    invitation: dict
    phone: Client
    decks: dict = field(default_factory=dict)  # By game.
    opens_lists: bool = False


@dataclass(eq=False)
class Note:
    text: str
    writer: Person | None  # None for the organiser.
    line: str  # That of its step. No two steps of a match have the same one.
    is_private: bool = False


@dataclass(eq=False)
class Match:
    id: str
    game: str
    seats: dict
    event: "Event | None" = None
    lines: list = field(default_factory=list)  # The logged moves that must never be lost.
    decks: dict = field(default_factory=dict)  # By seat.
    choices: dict = field(default_factory=dict)  # Whether a seat's owner opened its list.
    hands: dict = field(default_factory=dict)  # By seat, a card that was written down as held.
    once_open: set = field(default_factory=set)  # Held cards that were seen before a reopening.
    notes: list = field(default_factory=list)
    winner: str = ""
    backers: set = field(default_factory=set)  # The seats, and "organiser", that stand by it.
    counted_winner: str = ""

    def seat_of(self, person):
        return next((seat for seat, each in self.seats.items() if each is person), "")

    def is_hand_open(self, seat):
        if self.event:
            return self.event.is_finished
        return bool(self.winner) and bool(self.backers & {seat, "organiser"})

    def may_list_be_open(self, seat):
        if not (self.event.is_finished if self.event else self.winner):
            return False
        by_habit = self.seats[seat].opens_lists and self.is_hand_open(seat)
        return self.choices.get(seat, by_habit)


@dataclass(eq=False)
class Event:
    id: str
    entrants: dict = field(default_factory=dict)  # Each person's deck, or None.
    scans: list = field(default_factory=list)  # Phones with no player's key, and their pairings.
    is_finished: bool = False

    @property
    def api(self):
        return f"/api/tournaments/{self.id}"


@dataclass
class TableCard:
    """A card of the catalogue, to which a player gave an effect in a match."""

    match: str
    state: str = "waiting"


@dataclass
class Model:
    lot: Random
    people: list = field(default_factory=list)
    matches: list = field(default_factory=list)
    events: list = field(default_factory=list)
    season: str = ""
    in_season: set = field(default_factory=set)  # The ids of its events.
    photos: dict = field(default_factory=dict)  # By card, its photo's address or None.
    table_cards: dict = field(default_factory=dict)  # By name.
    stopped_keys: list = field(default_factory=list)
    stopped_phones: list = field(default_factory=list)
    handed_out: list = field(default_factory=list)  # Every key, whether or not it still works.
    numbers: count = field(default_factory=lambda: count(1))

    def word(self, kind):
        """A word that is nowhere else, so that finding it on a page means something."""
        return f"{kind}{next(self.numbers)}z"

    @property
    def running(self):
        return next((event for event in self.events if not event.is_finished), None)
