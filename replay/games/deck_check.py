"""Checks a deck against its game's rules."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from replay.games import GAMES
from replay.rules.game import Deck
from schemas.files.deck_lists import DeckList
from schemas.games.shape import TANTOU
from schemas.model.cards import Card, Catalogue
from schemas.model.decks import cards_json
from schemas.model.header import DeckCard
from schemas.wording.messages import Message, Problem, gathering, say
from schemas.wording.phrases import word


def broken_rules(cards: Catalogue, deck: Iterable[DeckCard], tantou: str) -> list[Message]:
    """A saved deck may hold a spelling that the catalogue has since dropped. That is one too."""
    listed, chosen, unknown = list[Card](), None, list[Problem]()
    for name, kind, copies in deck:
        with gathering(unknown, 0):
            listed += [cards.find(name, kind)] * copies
    with gathering(unknown, 0):
        chosen = cards.find(tantou, TANTOU) if tantou else None
    broken = GAMES[cards.shape.name].check_deck(Deck(tuple(listed), chosen))
    return [*(problem.message for problem in unknown), *broken]


def checked(cards: Catalogue, deck: DeckList) -> DeckList:
    """Adds the rules that the deck breaks to the problems met in reading it."""
    deck.problems += map(Problem, broken_rules(cards, deck.cards.values(), deck.tantou))
    if TANTOU in cards.shape.kinds and not deck.tantou:
        deck.warnings.append(Problem(say("deck-without-tantou")))
    return deck


def deck_report(cards: Catalogue, deck: DeckList, language: str) -> dict[str, Any]:
    """A checked deck list, as `kifuda deck --json` prints it."""

    def listed(problems: Sequence[Problem]) -> list[dict[str, Any]]:
        return [
            {
                "line": line or None,
                "code": message.code,
                "message": word(message, language),
                "choices": cards_json(_choices(cards, message)),
            }
            for message, line in problems
        ]

    return {
        "cards": cards_json(deck.cards.values()),
        "tantou": deck.tantou or None,
        "problems": listed(deck.problems),
        "warnings": listed(deck.warnings),
        **{key: deck.about[key] for key in ("name", "archetype", "owner") if deck.about.get(key)},
    }


def _choices(cards: Catalogue, problem: Message) -> Iterator[DeckCard]:
    """The cards that an unknown or ambiguous entry may have meant."""
    match problem:
        case ("ambiguous-kind", {"name": str(name), "copies": int(copies)}):
            names = [name]
        case ("unknown-card", {"hint": (_, {"names": list(names)}), "copies": int(copies)}):
            pass
        case _:
            return
    kinds = (TANTOU,) if problem.params["as_tantou"] else ()
    for name in names:
        yield from (DeckCard(card.name, card.kind, copies) for card in cards.named(name, kinds))
