"""The cards for a new match: the catalogue, with the waiting changes that its starter knows of."""

from collections.abc import Callable

from recorder.storage.events import Request
from recorder.store import Store
from recorder.streams.card_proposals import CardProposal, with_proposals
from replay.match.replayed import ReplayedMatch
from schemas.games.spec import GameSpec
from schemas.model.cards import Catalogue
from schemas.model.events import player_in


def cards_for_starter(store: Store, spec: GameSpec, request: Request) -> Catalogue:
    """A player gets their own changes, and nobody else's."""

    def is_own(proposal: CardProposal) -> bool:
        person = store.players.player_names().person
        return person(player_in(proposal.author)) == person(request.player)

    return _with_changes(store, spec, is_own) if request.player else store.catalogue(spec)


def cards_for_rematch(store: Store, earlier: ReplayedMatch) -> Catalogue:
    """A table that plays again keeps the changes that it has just played with."""
    return _with_changes(store, earlier.cards.spec, lambda each: each.holds_in(earlier.cards))


def _with_changes(
    store: Store, spec: GameSpec, serves: Callable[[CardProposal], bool]
) -> Catalogue:
    """The catalogue wins over a change that clashes with it."""
    catalogue = store.catalogue(spec)
    waiting = (each for each in store.cards.waiting(spec) if not each.clashes_with(catalogue))
    return with_proposals(catalogue, filter(serves, waiting))
