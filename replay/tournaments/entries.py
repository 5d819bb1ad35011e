"""An entry's deck list, read against the catalogue as it stands."""

from functools import lru_cache

from replay.games.deck_check import with_broken_rules
from schemas.files.deck_lists import DeckList, read_deck_list
from schemas.model.cards import Catalogue
from schemas.model.header import Entrant
from schemas.model.tournaments import Entry
from schemas.wording.refusals import Refusal, gathering


@lru_cache(maxsize=2048)
def deck_of(entry: Entry, cards: Catalogue) -> DeckList:
    """Read an entry's list against the present catalogue. Its problems never block the entry."""
    try:
        deck = read_deck_list(cards, entry.list) if entry.list.strip() else DeckList()
    except Refusal as refusal:
        deck = DeckList(problems=list(refusal.problems))
    if entry.leader and cards.spec.leader:
        with gathering(deck.problems, 0):
            deck.add(cards.find(entry.leader, cards.spec.leader), 1)
    return with_broken_rules(cards, deck) if deck.cards else deck


def entrant_for(entry: Entry, cards: Catalogue) -> Entrant:
    """The entrant for an entry's matches. A list that is short or partly unread is left out.

    Such a list would rule real cards out, and lose its player the match when the deck seemed to run
    out.
    """
    deck = deck_of(entry, cards)
    listed = tuple(deck.cards.values())
    is_short = deck.size < cards.spec.deck_size
    if is_short or any(problem.line for problem in deck.problems):
        listed = ()
    archetype = entry.archetype or deck.about.get("archetype") or deck.about.get("name", "")
    return Entrant(entry.name, deck=listed, leader=deck.leader, archetype=archetype)
