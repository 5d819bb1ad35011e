"""Who plays in a tournament: entries, changes to them, and drops."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace

from recorder.curating import people
from recorder.curating.names import Roster, check_distinct
from recorder.storage.events import NotFound, Request, Stored
from recorder.store import Store
from recorder.streams.tournaments import Written, revised
from recorder.tournaments.entered_lists import with_saved_deck
from replay.tournaments.outcomes import Progress, outcome_in
from replay.tournaments.proposals import check_running, in_knockout
from replay.tournaments.state import Tournament
from schemas import limits
from schemas.files.player_lists import entry_from
from schemas.games import SPECS
from schemas.model import events
from schemas.model.header import player_id, spelt_out
from schemas.model.tournaments import Entry, entry_json
from schemas.text.spelling import fold
from schemas.text.typed import excerpt
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Refusal

_TYPED = ("archetype", "leader", "list")  # What the organiser can type of an entry's deck.


def entered(tournament: Tournament, entries: Sequence[Entry]) -> list[Written]:
    """The event that stores these entries. Every way of entering passes its checks."""
    added = [entry for entry in entries if entry.id not in tournament.entries]
    if len(tournament.entries) + len(added) > limits.PLAYERS:
        raise Refusal("too-many-players", limit=limits.PLAYERS)
    if added and in_knockout(tournament):
        raise Refusal("knockout-begun", name=added[0].name)
    spec = SPECS[tournament.settings.game]
    return [(events.ENTERED, {"entries": [entry_json(spec, entry) for entry in entries]})]


def free_id(name: str, taken: Container[str]) -> str:
    """A new entry's id. The name's own may be that of someone who has since been renamed."""
    entry_id = player_id(name)
    while entry_id in taken:
        entry_id = player_id(entry_id)
    return entry_id


def _entry_of(tournament: Tournament, player: str) -> Entry:
    if player not in tournament.entries:
        raise NotFound("not-entered", name=excerpt(player), hint="")
    return tournament.entries[player]


def enter(
    store: Store,
    tournament_id: str,
    entries: Sequence[Entry],
    request: Request,
    questions: Sequence[Message] = (),
) -> Stored:
    """A list can be loaded again: what it gives of a known player's deck replaces what they had.

    `questions` has the doubts about how the list was read, which the organiser has to accept.
    """

    def decide(progress: Progress) -> list[Written]:
        tournament, roster = progress.tournament, Roster(store)
        check_running(tournament)
        request.warn(questions)
        typed = [entry.name for entry in entries]
        names = roster.resolve_all(typed, request)
        check_distinct(roster, typed, names)
        ids, merged = set(tournament.typed), []
        for entry, name in zip(entries, names, strict=True):
            if earlier := tournament.by_person.get(roster.person_called(name)):
                merged.append(_reloaded(tournament.typed[earlier.id], entry))
            else:
                merged.append(entry._replace(id=free_id(name, ids), name=name))
                ids.add(merged[-1].id)
        request.warn(_replaced(tournament, merged))
        return entered(tournament, merged)

    return store.tournaments.change(tournament_id, request, decide)


def enter_one(
    store: Store, tournament_id: str, entry: Entry, deck_id: str, request: Request
) -> Stored:
    """Enter a new player, with the saved deck of that id if one is given."""

    def decide(progress: Progress) -> list[Written]:
        tournament, roster = progress.tournament, Roster(store)
        check_running(tournament)
        name = roster.resolve(entry.name, request)
        if earlier := tournament.by_person.get(roster.person_called(name)):
            raise Refusal("name-taken", name=earlier.name)
        new = entry._replace(id=free_id(name, tournament.typed), name=name)
        return entered(tournament, [_given_deck(store, tournament, new, deck_id, request)])

    return store.tournaments.change(tournament_id, request, decide)


def _given_deck(
    store: Store, tournament: Tournament, entry: Entry, deck_id: str, request: Request
) -> Entry:
    if not deck_id:
        return entry
    deck = store.decks.versions(deck_id)[-1]
    if deck.void:
        raise Refusal("deck-void", name=deck.name)
    if tournament.settings.open_lists and not deck.open:
        request.warn([say("will.open-deck", name=deck.name)])
    return with_saved_deck(store, tournament, entry, deck)


def _reloaded(earlier: Entry, listed: Entry) -> Entry:
    """Another list is the organiser's own, so nothing of a saved or closed deck stays with it."""
    if listed.list.strip() not in ("", earlier.list.strip()) and (earlier.deck or earlier.closed):
        earlier = Entry(earlier.id, earlier.name)
    return earlier._replace(**{key: value for key in _TYPED if (value := getattr(listed, key))})


def _replaced(tournament: Tournament, entries: Sequence[Entry]) -> Iterator[Message]:
    """A list that only adds players needs no second look."""
    changed = [each for each in entries if tournament.typed.get(each.id, each) != each]
    for entry in changed:
        old = tournament.entries[entry.id]
        decks = [each.archetype or say("change.unnamed") for each in (old, entry)]
        yield say("will.change-entry", name=old.name, old=decks[0], new=decks[1])
    if changed and (added := [each.name for each in entries if each.id not in tournament.entries]):
        yield say("will.enter", names=added)


def change_entry(
    store: Store, tournament_id: str, player: str, changes: Mapping[str, str], request: Request
) -> Stored:
    """A new name reaches the player's matches. A new deck is for those that begin from now on.

    A closed list stays closed when it is edited. The key `deck` gives the id of a saved deck.
    """

    def decide(progress: Progress) -> list[Written]:
        tournament = progress.tournament
        earlier = _entry_of(tournament, player)
        fields = spelt_out(SPECS[tournament.settings.game], earlier._asdict())
        edited = entry_from({key: str(value) for key, value in fields.items()} | dict(changes))
        entry = tournament.typed[player]
        if edited.name != earlier.name:
            entry = entry._replace(name=_rename(store, tournament, player, edited.name, request))
        if entry.list and not edited.list.strip():
            entry = Entry(entry.id, entry.name)
        entry = entry._replace(**{key: getattr(edited, key) for key in _TYPED})
        entry = _given_deck(store, tournament, entry, changes.get("deck", ""), request)
        return entered(tournament, [entry])

    return store.tournaments.change(tournament_id, request, decide)


def _rename(store: Store, tournament: Tournament, player: str, typed: str, request: Request) -> str:
    """Give an entry and its matches another name. Returns the name that the entry stores."""
    roster, person = Roster(store), tournament.person_of(player)
    old, name = tournament.entries[player].name, roster.resolve(typed, request, {person})
    if roster.person_called(name) == person:
        if fold(typed) != fold(old):
            raise Refusal("name-given-up", name=typed, now=old)
        # One person has one name, so a corrected spelling reaches every page.
        people.take_name(store, person, typed, Request(author=request.author))
        return tournament.typed[player].name
    if holder := tournament.by_person.get(roster.person_called(name)):
        raise Refusal("name-taken", name=holder.name)
    _follow_name(store, person, old, name, request)
    is_given_away = store.players.player_names().person(player_id(name)) != person
    is_invited = person in people.invited_players(store)
    if is_given_away and is_invited and tournament.entries[player].closed:
        raise Refusal("entry-has-secrets", name=old)
    stored = store.tournaments.get(tournament.settings.id)  # With its void matches.
    for pairing in (each for each in stored.pairings.values() if player in each.players):
        for match_id in pairing.matches:
            match = store.matches.get(match_id)
            for seat, entrant in match.typed_header.seats.items():
                is_theirs = tournament.player_names.person(entrant.player_id) == person
                if is_theirs and match.header.players[seat] != name:
                    renamed = {"name": name} | ({"player": ""} if entrant.player else {})
                    store.matches.follow(match_id, events.AMENDED, {seat: renamed})
    return name


def _follow_name(store: Store, person: str, old: str, new: str, request: Request) -> None:
    """An invited player finds their table by their name, so it changes everywhere."""
    if person not in people.invited_players(store):
        return
    if people.is_spoken_for(store, store.players.player_names().person(player_id(new))):
        request.warn([say("will.lose-table", name=old, new=new)])
    else:
        request.warn([say("will.rename-invited", name=old, new=new)])
        people.take_name(store, person, new, Request(author=request.author))


def drop(store: Store, tournament_id: str, player: str, dropped: bool, request: Request) -> Stored:
    """A player who drops keeps their results, and any pairing that they are in."""

    def decide(progress: Progress) -> list[Written]:
        tournament = progress.tournament
        name = _entry_of(tournament, player).name
        check_running(tournament)
        if not dropped and in_knockout(tournament) and player not in tournament.entrants:
            raise Refusal("knockout-begun", name=name)
        playing = [pairing for pairing in progress.unfinished if player in pairing.players]
        if dropped and playing and in_knockout(tournament):
            request.warn([say("will.walkover", name=name)])
        traces = [] if dropped else _without_walkovers(progress, player, request)
        # Or a spare entry of the same person would take this one's place.
        spares = [
            each
            for each in tournament.typed
            if dropped
            and each not in tournament.entries
            and tournament.person_of(each) == tournament.person_of(player)
        ]
        drops = [{"player": each, "dropped": dropped} for each in (*spares, player)]
        return [*traces, *((events.DROPPED, each) for each in drops)]

    return store.tournaments.change(tournament_id, request, decide)


def _without_walkovers(progress: Progress, player: str, request: Request) -> Iterator[Written]:
    """Bringing a player back reopens what they gave up."""
    tournament = progress.tournament
    back = replace(tournament, dropped=[each for each in tournament.dropped if each != player])
    for pairing_id, was in progress.outcomes.items():
        pairing = tournament.pairings[pairing_id]
        now = outcome_in(back, pairing, progress.results)
        yield from revised(tournament, (pairing, was), (pairing, now), request)
