"""Renaming a player, and merging two spellings of one. Both reach every page and export."""

from collections.abc import Iterator, Mapping, Sequence

from recorder.curating.names import Roster
from recorder.statistics.seats import match_count, opponents
from recorder.storage.events import NotFound, Request, Stored
from recorder.store import Store
from replay.tournaments.state import Tournament, without_spares
from schemas.games import SPECS
from schemas.model.events import AMENDED, ENTERED, JOINED, RENAMED
from schemas.model.header import Entrant, player_id
from schemas.model.tournaments import entry_json
from schemas.text.spelling import fold
from schemas.text.typed import excerpt
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Refusal

_Written = tuple[str, Mapping[str, object]]


def _name_of(roster: Roster, person: str) -> str:
    if not (name := roster.names.get(person)):
        raise NotFound("no-such-player", id=excerpt(person))
    return name


def _named(person: str, name: str) -> _Written:
    return RENAMED, {"player": person, "name": name, "everywhere": True}


def _matches_of(store: Store, player: str) -> list[str]:
    """Void ones too."""
    sql = "SELECT id FROM matches WHERE ? IN (player_a, player_b)"
    return [match_id for (match_id,) in store.database.rows(sql, (player,))]


def invited_players(store: Store) -> dict[str, str]:
    """The present name of each who has a key in force, by id."""
    player_names, standing = store.players.player_names(), store.player_keys.standing()
    people = {player_names.person(key.player) for key in standing}
    named = (Entrant(key.name, key.player) for key in store.player_keys.invitations())
    return {
        person: player_names.present(each).name
        for each in named
        if (person := player_names.person(each.player)) in people
    }


def revoke_player(store: Store, player: str) -> None:
    """Stops every invitation of that person, who may have several after a merge."""
    person = store.players.player_names().person
    with store.database.transaction():
        for invitation in store.player_keys.invitations():
            if person(invitation.player) == person(player):
                store.player_keys.revoke(invitation.id)


def is_spoken_for(store: Store, player: str) -> bool:
    """Whether that id is someone's: by a merge, an invitation, an entry or a match."""
    player_names, invitations = store.players.player_names(), store.player_keys.invitations()
    ids = {
        *player_names.merged_into,
        *player_names.merged_into.values(),
        *(k.player for k in invitations),
    }
    entries = (entry for each in store.tournaments.newest() for entry in each.typed.values())
    ids.update(player_id(entry.name) for entry in entries)
    return player in ids or bool(_matches_of(store, player))


def store_player_events(store: Store, written: Sequence[_Written], request: Request) -> Stored:
    """Who has confirmed a match depends on who is who."""
    stored = store.players.append(written, request)
    store.matches.follow_player_names()
    return stored


def take_name(store: Store, person: str, name: str, request: Request) -> None:
    """For a name that nobody else has."""
    written = [_named(person, name)]
    if store.players.player_names().person(player_id(name)) != person:
        written.append((JOINED, {"player": player_id(name), "into": person}))
    store_player_events(store, written, request)


def rename_player(store: Store, player: str, name: str, request: Request) -> Stored:
    """Later matches under the new name are this player's too, unless someone else has it."""

    def write() -> Stored:
        player_names, roster, by_name = store.players.player_names(), Roster(store), player_id(name)
        person = player_names.person(player)
        last_name = player_id(_name_of(roster, person))
        written = [_named(person, name)]
        known = roster.resolve(name, request, {person})
        holder = roster.person_called(known)
        if holder != person and is_spoken_for(store, holder):
            request.warn([say("will.namesake", name=known)])
        if player_names.person(by_name) != person and not is_spoken_for(store, by_name):
            written.append((JOINED, {"player": by_name, "into": person}))
        goes_back = by_name != last_name and player_names.was_called(person, name)
        if goes_back and player_names.merged_into.get(last_name) == person:
            written.append(_given_up(store, last_name, person, name))
        return store_player_events(store, written, request)

    return store.log.write_once(request, write)


def _given_up(store: Store, by_name: str, person: str, name: str) -> _Written:
    """Frees a name for whoever next comes with it. What was played under it stays theirs."""
    for match_id in _matches_of(store, by_name):
        seats = store.matches.get(match_id, remember=False).typed_header.seats
        pinned = {s: {"player": person} for s, each in seats.items() if each.player_id == by_name}
        store.matches.append(match_id, AMENDED, pinned, Request())
    for tournament in store.tournaments.newest():
        _rename_entries(store, tournament, by_name, name)
    return JOINED, {"player": by_name}


def _rename_entries(store: Store, tournament: Tournament, by_name: str, name: str) -> None:
    entries = [
        entry_json(SPECS[tournament.settings.game], entry._replace(name=name))
        for entry in tournament.typed.values()
        if player_id(entry.name) == by_name
    ]
    if entries:
        written = [(ENTERED, {"entries": entries})]
        store.tournaments.change(tournament.settings.id, Request(), lambda _: written)


def merge_players(store: Store, player: str, into: str, request: Request) -> Stored:
    """With no `into`, the player is parted again from whoever they were merged into."""
    with store.selecting(()) as chosen:
        seats = chosen.index.of_player(player) & chosen.seats
        meetings = match_count(seats & opponents(chosen.index.of_player(into)))

    def write() -> Stored:
        player_names, roster = store.players.player_names(), Roster(store)
        dropped, kept = player_names.person(player), player_names.person(into)
        name = _name_of(roster, dropped)
        if not into:
            if player not in player_names.merged_into:
                raise Refusal("not-merged")
            return store_player_events(store, [(JOINED, {"player": player})], request)
        kept_name = _name_of(roster, kept)
        if dropped == kept:
            raise Refusal("same-player")
        request.warn(
            [say("will.merge-players", name=name, into=kept_name, count=match_count(seats))]
        )
        if meetings:
            request.warn([say("will.merge-opponents", count=meetings)])
        for tournament in store.tournaments.newest():
            if not (tournament.finished or tournament.void):
                request.warn(_one_entry(tournament, dropped, kept))
        joined = JOINED, {"player": dropped, "into": kept}
        return store_player_events(store, [joined, _named(kept, kept_name)], request)

    return store.log.write_once(request, write)


def expected_players(store: Store) -> dict[str, str]:
    """The name of everyone who is invited, or entered in a running tournament, by id."""
    running = (each for each in store.tournaments.newest() if not (each.finished or each.void))
    entered = {person: entry.name for each in running for person, entry in each.by_person.items()}
    return entered | invited_players(store)


def join_spellings(store: Store, known: Mapping[str, str]) -> Iterator[Message]:
    """After a merge, makes each newcomer the `known` player whose name is only spelt otherwise."""
    spelt = {fold(name): person for person, name in known.items()}
    for person, name in expected_players(store).items():
        player_names = store.players.player_names()
        kept = player_names.person(spelt.get(fold(name), person))
        if (
            person in known
            or kept == player_names.person(person)
            or person in player_names.ever_merged
        ):
            continue
        try:
            for tournament in store.tournaments.newest():
                if not (tournament.finished or tournament.void):
                    yield from _one_entry(tournament, person, kept)
        except Refusal as refusal:
            yield refusal.message
        else:
            kept_name = known[spelt[fold(name)]]
            joined = JOINED, {"player": person, "into": kept}
            store_player_events(store, [joined, _named(kept, kept_name)], Request())


def _one_entry(tournament: Tournament, dropped: str, kept: str) -> Iterator[Message]:
    """Which entry stays if both people are entered. Two who have both been paired cannot be one."""
    if not {dropped, kept} <= tournament.by_person.keys():
        return

    def person_of(player: str) -> str:
        person = tournament.person_of(player)
        return kept if person == dropped else person

    event = tournament.settings.name
    staying = [
        tournament.typed[player]
        for player in without_spares(tournament, person_of)
        if person_of(player) == kept
    ]
    if len(staying) > 1:
        name, other = (tournament.by_person[each].name for each in (dropped, kept))
        raise Refusal("both-playing", name=name, other=other, event=event)
    deck = staying[0].archetype or say("change.unnamed")
    yield say("will.one-entry", event=event, name=staying[0].name, deck=deck)
