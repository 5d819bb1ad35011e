"""The cards for a new match: the catalogue, with its own players' changes that still wait."""

from collections.abc import Iterable

from recorder.storage.events import Request
from recorder.store import Store
from recorder.streams.card_proposals import CardProposal, with_proposals
from replay.match.replayed import ReplayedMatch
from schemas.games.spec import SEATS, GameSpec
from schemas.model.cards import Catalogue
from schemas.model.events import player_in
from schemas.model.header import player_id
from schemas.notation.sheets import Sheet


def cards_for_sheet(store: Store, sheet: Sheet, request: Request) -> Catalogue:
    """A sheet that already has steps was played with the cards that its writer knows."""
    players = [request.player]
    for seat in () if sheet.actions else SEATS:
        players.append(sheet.values.get(f"player {seat}") or player_id(sheet.values.get(seat, "")))
    return _with_changes(store, sheet.spec, players, None)


def cards_for_rematch(store: Store, earlier: ReplayedMatch) -> Catalogue:
    """A change that held in the earlier match holds in this one too, whoever made it."""
    players = [entrant.player_id for entrant in earlier.typed_header.seats.values()]
    return _with_changes(store, earlier.cards.spec, players, earlier)


def cards_for_same_pairing(store: Store, earlier: ReplayedMatch) -> Catalogue:
    """A tournament is played with the catalogue's cards, and what that table has itself changed."""
    return _with_changes(store, earlier.cards.spec, (), earlier)


def _with_changes(
    store: Store, spec: GameSpec, players: Iterable[str], earlier: ReplayedMatch | None
) -> Catalogue:
    person = store.players.player_names().person
    people = {person(player) for player in players if player}

    def serves(proposal: CardProposal) -> bool:
        is_own = person(player_in(proposal.author)) in people
        return is_own or (earlier is not None and proposal.holds_in(earlier.cards))

    return with_proposals(store.catalogue(spec), filter(serves, store.cards.waiting(spec)))
