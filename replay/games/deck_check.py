"""Checks a deck against its game's rules."""

from collections.abc import Iterable

from replay.games import GAMES
from replay.rules.game import Deck, Game
from schemas.files.deck_lists import DeckList
from schemas.model.cards import Card, Catalogue
from schemas.model.header import DeckCard
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Problem, gathering


def broken_rules(
    cards: Catalogue, deck: Iterable[DeckCard], leader: str, game: Game | None = None
) -> list[Message]:
    """The deck rules that a deck breaks, by the latest version unless `game` gives another.

    A name that the catalogue no longer has is reported too.
    """
    listed, chosen, unknown = list[Card](), None, list[Problem]()
    noting = gathering(unknown, 0)
    for name, kind, copies in deck:
        with noting:
            listed += [cards.find(name, kind)] * copies
    with noting:
        chosen = cards.find(leader, cards.spec.leader) if leader else None
    broken = (game or GAMES[cards.spec.name]).check_deck(Deck(tuple(listed), chosen))
    return [*(problem.message for problem in unknown), *broken]


def with_broken_rules(cards: Catalogue, deck: DeckList) -> DeckList:
    """Adds the rules that the deck breaks to the problems met in reading it."""
    deck.problems += map(Problem, broken_rules(cards, deck.cards.values(), deck.leader))
    if cards.spec.leader and not deck.leader:
        deck.warnings.append(Problem(say(f"deck-without-{cards.spec.leader}")))
    return deck
