"""A saved deck, and the decks that ship with a game."""

import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, TypedDict

from schemas.games import SPECS
from schemas.games.spec import GameSpec
from schemas.model.cards import Catalogue
from schemas.model.header import DeckCard, deck_from, deck_json, spelt_out, with_leader


class SavedDeck(NamedTuple):
    """One version of a deck."""

    id: str
    game: str
    name: str
    cards: tuple[DeckCard, ...] = ()
    leader: str = ""
    archetype: str = ""
    owner: str = ""
    open: bool = False  # Whether anyone may read it, or only its player and the organiser.
    void: bool = False
    player: str = ""  # The id of the player who keeps it, if one does.
    version: int = 0  # Versions count from 1. A stock deck has 0.

    @property
    def size(self) -> int:
        return sum(card.copies for card in self.cards)


class CountedCardJson(TypedDict):
    name: str
    kind: str
    count: int


def saved_deck_json(deck: SavedDeck) -> dict[str, object]:
    written = spelt_out(SPECS[deck.game], deck._asdict()) | {
        "cards": deck_json(deck.cards),
        "version": 0,
    }
    return {key: value for key, value in written.items() if value}


def saved_deck_from(written: Mapping[str, Any], version: int) -> SavedDeck:
    cards = deck_from(written.get("cards", {}))
    return SavedDeck(**with_leader(written))._replace(cards=cards, version=version)


def under_present_names(deck: SavedDeck, cards: Catalogue) -> SavedDeck:
    """A deck with the present name of each card that has been renamed or merged since."""
    leader = deck.leader and cards.present_name(deck.leader, cards.spec.leader)
    return deck._replace(cards=respelt(deck.cards, cards.present_name), leader=leader)


def respelt(deck: Iterable[DeckCard], name_of: Callable[[str, str], str]) -> tuple[DeckCard, ...]:
    """A deck's cards under other names, with the copies of cards that now share a name added up."""
    counts = Counter[tuple[str, str]]()
    for name, kind, copies in deck:
        counts[name_of(name, kind), kind] += copies
    return tuple(DeckCard(*card, copies) for card, copies in counts.items())


def cards_json(cards: Iterable[DeckCard]) -> list[CountedCardJson]:
    """A deck's cards as `kifuda deck --json` and the API give them."""
    return [{"name": name, "kind": kind, "count": copies} for name, kind, copies in cards]


@cache
def stock_decks(spec: GameSpec) -> tuple[SavedDeck, ...]:
    file = files("schemas.games") / spec.name / "decks.toml"
    decks = tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}
    return tuple(
        SavedDeck(
            id=f"{spec.name}-{key}",
            game=spec.name,
            name=deck["name"],
            cards=tuple(DeckCard(name, kind, 1) for kind in spec.deck_kinds for name in deck[kind]),
            leader=deck.get(spec.leader, ""),
            archetype=key.title(),
            open=True,
        )
        for key, deck in decks.items()
    )
