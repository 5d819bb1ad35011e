"""A player enters a tournament, or leaves it, by themselves."""

from recorder.curating.names import Roster
from recorder.storage.access import Forbidden
from recorder.storage.events import NotFound, Request, Stored
from recorder.store import Store
from recorder.streams.tournaments import Written
from recorder.tournaments import entering
from recorder.tournaments.entered_lists import with_saved_deck
from replay.tournaments.outcomes import Progress
from replay.tournaments.proposals import check_running
from replay.tournaments.state import Tournament
from schemas.model import events
from schemas.model.decks import SavedDeck
from schemas.model.tournaments import Entry
from schemas.text.spelling import fold
from schemas.wording.refusals import Refusal


def entry_of(tournament: Tournament, player: str) -> Entry | None:
    """That player's entry, under any of their names."""
    return tournament.by_person.get(tournament.player_names.person(player))


def sign_up(
    store: Store, tournament_id: str, name: str, deck: SavedDeck | None, request: Request
) -> Stored:
    """Until the first round is paired, signing up again changes the deck."""

    def decide(progress: Progress) -> list[Written]:
        tournament, roster = progress.tournament, Roster(store)
        if tournament.rounds:
            raise Forbidden("entries-closed")
        check_running(tournament)
        person = tournament.player_names.person(request.player or roster.person_called(name))
        written: list[Written] = []
        if not (earlier := entry_of(tournament, person)):
            entry = _first_entry(tournament, roster.spelling_of(person) or name)
        elif earlier.id in tournament.removed and not request.is_organisers:
            raise Forbidden("dropped-by-organiser")
        elif earlier.id in tournament.dropped:  # The deck that they left with does not come back.
            entry = Entry(earlier.id, tournament.typed[earlier.id].name)
            written.append((events.DROPPED, {"player": earlier.id, "dropped": False}))
        else:
            entry = tournament.typed[earlier.id]
        if deck:
            entry = with_saved_deck(store, tournament, entry, deck)
        return [*written, *entering.entered(tournament, [entry])]

    return store.tournaments.change(tournament_id, request, decide)


def _first_entry(tournament: Tournament, name: str) -> Entry:
    """An older log may have entered them under a spelling that it took for someone else."""
    for other in tournament.typed.values():
        if fold(other.name) == fold(name):
            raise Refusal("entered-otherwise", name=other.name)
    return Entry(entering.free_id(name, tournament.typed), name)


def withdraw(store: Store, tournament_id: str, player: str, request: Request) -> Stored:
    """Only the organiser can bring back a player who leaves once play has begun."""
    if not (entry := entry_of(store.tournaments.get(tournament_id), player)):
        raise NotFound("not-signed-up")
    return entering.drop(store, tournament_id, entry.id, True, request)
