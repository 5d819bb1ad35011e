"""Saved decks as far as the reader may see them, and a checked deck list, as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypedDict

from recorder.storage.events import NotFound
from schemas.files.deck_lists import DeckList, kind_called
from schemas.games import SPECS
from schemas.games.spec import GameSpec
from schemas.model.cards import Catalogue
from schemas.model.decks import CountedCardJson, SavedDeck, cards_json
from schemas.model.header import DeckCard, leaders_by_kind, spelt_out
from schemas.wording.messages import Message
from schemas.wording.phrases import word
from schemas.wording.refusals import Problem
from web.http.readers import is_organiser, is_own
from web.http.site import site


def _leaders(spec: GameSpec, leader: str) -> dict[str, str | None]:
    return {kind: name or None for kind, name in leaders_by_kind(spec, leader).items()}


def deck_json(deck: SavedDeck) -> dict[str, object]:
    spec = SPECS[deck.game]
    return spelt_out(spec, deck._asdict()) | {
        "cards": cards_json(deck.cards),
        **_leaders(spec, deck.leader),
    }


def readable_decks() -> list[SavedDeck]:
    """A player's own come first."""
    decks = (each for each in site().store.decks.newest() if not each.void)
    readable = [deck for deck in decks if deck.open or may_keep(deck)]
    return sorted(readable, key=lambda deck: not is_own(deck.player))


def may_keep(deck: SavedDeck) -> bool:
    """Whether this reader may read every version of it, and change it."""
    return is_organiser() or is_own(deck.player)


def readable_versions(deck_id: str) -> list[SavedDeck]:
    versions = site().store.decks.versions(deck_id)
    if may_keep(versions[-1]):
        return versions
    if versions[-1].void or not versions[-1].open:
        raise NotFound("no-such-deck", id=deck_id)
    return [version for version in versions if version.open]


def deck_listed(
    known: Catalogue, cards: Sequence[CountedCardJson], leaders: Mapping[str, str | None]
) -> DeckList:
    deck = DeckList()
    for item in cards:
        kind = kind_called(known.spec, item["kind"]) if item.get("kind") else ""
        deck.add(known.find(item["name"], kind), item["count"])
    for kind, name in leaders.items():
        if name:
            deck.add(known.find(name, kind), 1)
    return deck


class DeckProblemJson(TypedDict):
    line: int | None
    code: str
    message: str
    choices: list[CountedCardJson]


def deck_report(cards: Catalogue, deck: DeckList, language: str) -> dict[str, object]:
    """A checked deck list, as `kifuda deck --json` prints it."""

    def listed(problems: Sequence[Problem]) -> list[DeckProblemJson]:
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
        **_leaders(cards.spec, deck.leader),
        "problems": listed(deck.problems),
        "warnings": listed(deck.warnings),
        **{key: deck.about[key] for key in ("name", "archetype", "owner") if deck.about.get(key)},
    }


def _choices(cards: Catalogue, problem: Message) -> Iterator[DeckCard]:
    """The cards that an unknown or ambiguous item may have meant."""
    match problem:
        case ("ambiguous-kind", {"name": str(name), "copies": int(copies)}):
            names = [name]
        case ("unknown-card", {"hint": (_, {"names": list(names)}), "copies": int(copies)}):
            pass
        case _:
            return
    kinds = (cards.spec.leader,) if problem.params["as_leader"] else ()
    for name in names:
        yield from (DeckCard(card.name, card.kind, copies) for card in cards.named(name, kinds))
