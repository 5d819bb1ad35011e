"""Renaming a player, and merging two spellings of one. Both reach every page and export."""

from collections.abc import Iterator, Mapping, Sequence

from recorder.archive import Archive
from recorder.curating.names import Roster
from recorder.statistics.seats import match_count, opponents
from recorder.storage.events import NotFound, Request, Stored
from replay.tournaments.state import Tournament, without_spares
from schemas.games import SHAPES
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


def _matches_of(archive: Archive, player: str) -> list[str]:
    """Void ones too."""
    sql = "SELECT id FROM matches WHERE ? IN (player_a, player_b)"
    return [match_id for (match_id,) in archive.database.rows(sql, (player,))]


def invited_players(archive: Archive) -> dict[str, str]:
    """The present name of each who has a key in force, by id."""
    register, standing = archive.players.register(), archive.player_keys.standing()
    people = {register.person(key.player) for key in standing}
    named = (Entrant(key.name, key.player) for key in archive.player_keys.invitations())
    return {
        person: register.present(each).name
        for each in named
        if (person := register.person(each.player)) in people
    }


def revoke_player(archive: Archive, player: str) -> None:
    """Stops every invitation of that person, who may have several after a merge."""
    person = archive.players.register().person
    with archive.database.transaction():
        for invitation in archive.player_keys.invitations():
            if person(invitation.player) == person(player):
                archive.player_keys.revoke(invitation.id)


def is_spoken_for(archive: Archive, player: str) -> bool:
    """Whether that id is someone's: by a merge, an invitation, an entry or a match."""
    register, invitations = archive.players.register(), archive.player_keys.invitations()
    ids = {*register.merged_into, *register.merged_into.values(), *(k.player for k in invitations)}
    entries = (entry for each in archive.tournaments.newest() for entry in each.typed.values())
    ids.update(player_id(entry.name) for entry in entries)
    return player in ids or bool(_matches_of(archive, player))


def store(archive: Archive, written: Sequence[_Written], request: Request) -> Stored:
    """Who has confirmed a match depends on who is who."""
    stored = archive.players.append(written, request)
    archive.matches.follow_register()
    return stored


def take_name(archive: Archive, person: str, name: str, request: Request) -> None:
    """For a name that nobody else has."""
    joined = JOINED, {"player": player_id(name), "into": person}
    is_theirs = archive.players.register().person(player_id(name)) == person
    store(archive, [_named(person, name), *[joined] * (not is_theirs)], request)


def rename_player(archive: Archive, player: str, name: str, request: Request) -> Stored:
    """Later matches under the new name are this player's too, unless someone else has it."""

    def write() -> Stored:
        register, roster, by_name = archive.players.register(), Roster(archive), player_id(name)
        person = register.person(player)
        last_name = player_id(_name_of(roster, person))
        written = [_named(person, name)]
        known = roster.resolve(name, request, {person})
        holder = roster.person_called(known)
        if holder != person and is_spoken_for(archive, holder):
            request.warn([say("will.namesake", name=known)])
        if register.person(by_name) != person and not is_spoken_for(archive, by_name):
            written.append((JOINED, {"player": by_name, "into": person}))
        goes_back = by_name != last_name and register.was_called(person, name)
        if goes_back and register.merged_into.get(last_name) == person:
            written.append(_given_up(archive, last_name, person, name))
        return store(archive, written, request)

    return archive.log.once(request, write)


def _given_up(archive: Archive, by_name: str, person: str, name: str) -> _Written:
    """Frees a name for whoever next comes with it. What was played under it stays theirs."""
    for match_id in _matches_of(archive, by_name):
        seats = archive.matches.get(match_id, remember=False).typed_header.seats
        pinned = {s: {"player": person} for s, each in seats.items() if each.player_id == by_name}
        archive.matches.append(match_id, AMENDED, pinned, Request())
    for tournament in archive.tournaments.newest():
        _rename_entries(archive, tournament, by_name, name)
    return JOINED, {"player": by_name}


def _rename_entries(archive: Archive, tournament: Tournament, by_name: str, name: str) -> None:
    entries = [
        entry_json(SHAPES[tournament.settings.game], entry._replace(name=name))
        for entry in tournament.typed.values()
        if player_id(entry.name) == by_name
    ]
    if entries:
        written = [(ENTERED, {"entries": entries})]
        archive.tournaments.change(tournament.settings.id, Request(), lambda _: written)


def merge_players(archive: Archive, player: str, into: str, request: Request) -> Stored:
    """With no `into`, the player is parted again from whoever they were merged into."""
    with archive.selecting(()) as chosen:
        seats = chosen.index.of_player(player) & chosen.seats
        meetings = match_count(seats & opponents(chosen.index.of_player(into)))

    def write() -> Stored:
        register, roster = archive.players.register(), Roster(archive)
        dropped, kept = register.person(player), register.person(into)
        name = _name_of(roster, dropped)
        if not into:
            if player not in register.merged_into:
                raise Refusal("not-merged")
            return store(archive, [(JOINED, {"player": player})], request)
        kept_name = _name_of(roster, kept)
        if dropped == kept:
            raise Refusal("same-player")
        request.warn(
            [say("will.merge-players", name=name, into=kept_name, count=match_count(seats))]
        )
        if meetings:
            request.warn([say("will.merge-opponents", count=meetings)])
        for tournament in archive.tournaments.newest():
            if not (tournament.finished or tournament.void):
                request.warn(_one_entry(tournament, dropped, kept))
        joined = JOINED, {"player": dropped, "into": kept}
        return store(archive, [joined, _named(kept, kept_name)], request)

    return archive.log.once(request, write)


def expected_players(archive: Archive) -> dict[str, str]:
    """The name of everyone who is invited, or entered in a running tournament, by id."""
    running = (each for each in archive.tournaments.newest() if not (each.finished or each.void))
    entered = {person: entry.name for each in running for person, entry in each.by_person.items()}
    return entered | invited_players(archive)


def join_spellings(archive: Archive, known: Mapping[str, str]) -> Iterator[Message]:
    """After a merge, makes each newcomer the `known` player whose name is only spelt otherwise."""
    spelt = {fold(name): person for person, name in known.items()}
    for person, name in expected_players(archive).items():
        register = archive.players.register()
        kept = register.person(spelt.get(fold(name), person))
        if person in known or kept == register.person(person) or person in register.ever_merged:
            continue
        try:
            for tournament in archive.tournaments.newest():
                if not (tournament.finished or tournament.void):
                    yield from _one_entry(tournament, person, kept)
        except Refusal as refusal:
            yield refusal.message
        else:
            kept_name = known[spelt[fold(name)]]
            joined = JOINED, {"player": person, "into": kept}
            store(archive, [joined, _named(kept, kept_name)], Request())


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
