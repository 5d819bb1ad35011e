"""An entry's list and the saved deck that it came from, and whether its owner keeps it closed."""

from collections.abc import Sequence

from recorder.storage.events import NotFound
from recorder.store import Store
from replay.analysis.tallies import list_id
from replay.match.disclosure import list_choices
from replay.tournaments.entries import deck_of
from replay.tournaments.state import Tournament
from schemas.files.deck_lists import write_deck_list
from schemas.games import SPECS
from schemas.model import events
from schemas.model.decks import SavedDeck
from schemas.model.tournaments import Entry
from schemas.wording.refusals import Refusal


def with_saved_deck(store: Store, tournament: Tournament, entry: Entry, deck: SavedDeck) -> Entry:
    """The entry with this version of a saved deck in place of whatever it had."""
    if deck.game != tournament.settings.game:
        raise Refusal("deck-of-other-game", name=deck.name)
    listed = write_deck_list(store.catalogue(SPECS[deck.game]), deck.cards, deck.leader, "en")
    return Entry(
        entry.id,
        entry.name,
        archetype=deck.archetype or deck.name,
        list=listed,
        deck=deck.id,
        version=deck.version,
        closed=not deck.open,
    )


def _list_of(store: Store, tournament: Tournament, entry: Entry) -> str:
    deck = deck_of(entry, store.catalogue(SPECS[tournament.settings.game]))
    return list_id(tuple(deck.cards.values()), deck.leader)


def _sources(store: Store, tournament: Tournament, entry: Entry) -> list[Sequence[SavedDeck]]:
    """The versions of each deck that the entry may have come from. Format 2 does not say which."""
    if entry.deck:
        try:
            return [store.decks.versions(entry.deck)]
        except NotFound:  # The tournament came from another log without it.
            return []
    owner, person = tournament.person_of(entry.id), tournament.player_names.person
    return [
        store.decks.versions(deck.id)
        for deck in store.decks.newest()
        if deck.game == tournament.settings.game and person(deck.player) == owner
    ]


def entered_deck(store: Store, tournament: Tournament, entry: Entry) -> SavedDeck | None:
    """The version of a saved deck that the entry holds, if its list is still just that."""
    listed = _list_of(store, tournament, entry)
    holding = (
        deck
        for versions in _sources(store, tournament, entry)
        for deck in reversed(versions)
        if list_id(deck.cards, deck.leader) == listed
    )
    return next(holding, None) if entry.deck or listed else None


def is_list_closed(store: Store, tournament: Tournament, entry: Entry) -> bool:
    """Whether only its owner and the organiser may read this list, even after the tournament.

    Its owner opens it by opening the saved deck with those cards, or by their standing choice.
    """
    opens_all = tournament.player_names.opens_lists(tournament.person_of(entry.id))
    return not opens_all and has_closed_deck(store, tournament, entry)


def has_closed_deck(store: Store, tournament: Tournament, entry: Entry) -> bool:
    """Whether the list was entered closed, and its owner has not opened its saved deck since."""
    if not entry.closed or tournament.settings.open_lists:
        return False
    for versions in _sources(store, tournament, entry):
        if versions[-1].open and not versions[-1].void:
            # The organiser may have corrected the list since that version was entered.
            entered = {list_id(v.cards, v.leader) for v in versions if v.version == entry.version}
            entered.add(_list_of(store, tournament, entry))
            if any(v.open and list_id(v.cards, v.leader) in entered for v in versions):
                return False
    return True


def close_entered_lists(store: Store, tournament: Tournament) -> None:
    """Mark each closed entry's seat in those of its matches that were made without the mark."""
    closed = {e.id for e in tournament.entries.values() if has_closed_deck(store, tournament, e)}
    for pairing in tournament.pairings.values():
        for match_id in pairing.matches if closed.intersection(pairing.players) else ():
            match = store.matches.get(match_id, remember=False)
            seats = match.typed_header.seats
            seated = tournament.seating(pairing, list(seats.values())) or pairing.players
            marks = {
                seat: {"closed": True}
                for seat, player in zip(seats, seated, strict=True)
                if player in closed and seat not in list_choices(match)
            }
            if marks:
                store.matches.follow(match_id, events.AMENDED, marks)


def close_older_lists(store: Store) -> None:
    """Close the lists that players entered in the tournaments that format 2 finished."""
    for tournament in store.tournaments.newest():
        if tournament.finished and any(
            e.closed and not e.deck for e in tournament.entries.values()
        ):
            close_entered_lists(store, tournament)
