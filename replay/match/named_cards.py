"""Which of a catalogue's cards a match makes use of."""

from collections.abc import Iterable

from replay.match.replayed import ReplayedMatch
from schemas.model.cards import Card
from schemas.text.spelling import fold


def cards_named(match: ReplayedMatch, also: Iterable[str] = ()) -> list[Card]:
    """The cards that a match's steps and header name under any spelling, and those in `also`."""
    names = [*also, *(ref.name for step in match.record.steps for ref in step.action.cards)]
    for entrant in match.header.seats.values():
        names += [entrant.leader, *(card.name for card in entrant.deck)]
    every_kind = tuple(match.cards.spec.kinds)
    return [card for name in set(names) for card in match.cards.named(name, every_kind)]


def used_names(match: ReplayedMatch) -> set[str]:
    """The folded name of every card that the match names or defines."""
    defined = (card["name"] for card in match.record.defined)
    return {fold(card.name) for card in cards_named(match, defined)}
