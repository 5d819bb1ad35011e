"""A player enters a tournament, or leaves it, by themselves."""

from recorder.archive import Archive
from recorder.storage.access import Forbidden
from recorder.storage.events import NotFound, Request, Stored
from recorder.tournaments import entering
from replay.tournaments.state import Tournament
from schemas.files.deck_lists import write_deck_list
from schemas.games import SHAPES
from schemas.model.decks import SavedDeck
from schemas.model.header import player_id
from schemas.model.tournaments import Entry
from schemas.wording.refusals import Refusal


def entry_of(tournament: Tournament, player: str) -> Entry | None:
    person = tournament.register.person
    typed = (
        each for each in tournament.typed.values() if person(player_id(each.name)) == person(player)
    )
    return next((tournament.entries[each.id] for each in typed), None)


def sign_up(
    archive: Archive, tournament_id: str, name: str, deck: SavedDeck | None, request: Request
) -> Stored:
    """Until the first round is paired, signing up again changes the deck."""

    def write() -> Stored:
        tournament = archive.tournaments.get(tournament_id)
        if tournament.rounds:
            raise Forbidden("entries-closed")
        if deck and deck.game != tournament.settings.game:
            raise Refusal("deck-of-other-game", name=deck.name)
        cards, entry = (
            archive.catalogue(SHAPES[tournament.settings.game]),
            Entry(player_id(name), name),
        )
        if deck:
            listed = write_deck_list(cards, deck.cards, deck.leader, "en")
            entry = entry._replace(archetype=deck.archetype or deck.name, list=listed)
        if (earlier := tournament.by_name().get(entry.id)) and earlier.id in tournament.dropped:
            entering.drop(archive, tournament_id, earlier.id, False, Request(author=request.author))
        if earlier and deck:  # A leader that the organiser typed apart would outrank the deck's.
            entry = entry._replace(leader=deck.leader)
        return entering.enter(archive, tournament_id, [entry], request._replace(consent=None))

    return archive.log.once(request, write)


def withdraw(archive: Archive, tournament_id: str, player: str, request: Request) -> Stored:
    """Only the organiser can bring back a player who leaves once play has begun."""
    if not (entry := entry_of(archive.tournaments.get(tournament_id), player)):
        raise NotFound("not-signed-up")
    return entering.drop(archive, tournament_id, entry.id, True, request)
