"""Renaming a player, and merging two spellings of one. Both reach every page and export."""

from collections.abc import Mapping, Sequence

from recorder.archive import Archive
from recorder.statistics.seats import match_count, opponents
from recorder.statistics.selection import Selection
from recorder.storage.events import NotFound, Request, Stored
from schemas.model.events import AMENDED, JOINED, RENAMED
from schemas.model.header import Entrant, player_id
from schemas.text.typed import excerpt
from schemas.wording.messages import say
from schemas.wording.refusals import Refusal

_Written = tuple[str, Mapping[str, object]]


def _name_of(chosen: Selection, player: str) -> str:
    if not (name := chosen.index.name(player)):
        raise NotFound("no-such-player", id=excerpt(player))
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


def is_spoken_for(archive: Archive, player: str) -> bool:
    register, invitations = archive.players.register(), archive.player_keys.invitations()
    ids = {*register.merged_into, *register.merged_into.values(), *(k.player for k in invitations)}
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
    with archive.selecting(()) as chosen:
        last_name = player_id(_name_of(chosen, player))

    def write() -> Stored:
        register, by_name = archive.players.register(), player_id(name)
        person = register.person(player)
        written = [_named(person, name)]
        if register.person(by_name) != person:
            if is_spoken_for(archive, by_name):
                request.warn([say("will.namesake", name=name)])
            else:
                written.append((JOINED, {"player": by_name, "into": person}))
        goes_back = by_name != last_name and register.was_called(person, name)
        if goes_back and register.merged_into.get(last_name) == person:
            written.append(_given_up(archive, last_name, person))
        return store(archive, written, request)

    return archive.log.once(request, write)


def _given_up(archive: Archive, by_name: str, person: str) -> _Written:
    """Frees a name for whoever next comes with it. What was played under it stays theirs."""
    for match_id in _matches_of(archive, by_name):
        seats = archive.matches.get(match_id, remember=False).typed_header.seats
        pinned = {s: {"player": person} for s, each in seats.items() if each.player_id == by_name}
        archive.matches.append(match_id, AMENDED, pinned, Request())
    return JOINED, {"player": by_name}


def merge_players(archive: Archive, player: str, into: str, request: Request) -> Stored:
    """With no `into`, the player is parted again from whoever they were merged into."""
    with archive.selecting(()) as chosen:
        name, kept_name = _name_of(chosen, player), into and _name_of(chosen, into)
        seats = chosen.index.of_player(player) & chosen.seats
        meetings = match_count(seats & opponents(chosen.index.of_player(into)))

    def write() -> Stored:
        register = archive.players.register()
        if not into:
            if player not in register.merged_into:
                raise Refusal("not-merged")
            return store(archive, [(JOINED, {"player": player})], request)
        dropped, kept = register.person(player), register.person(into)
        if dropped == kept:
            raise Refusal("same-player")
        request.warn(
            [say("will.merge-players", name=name, into=kept_name, count=match_count(seats))]
        )
        request.warn([say("will.merge-opponents", count=meetings)] * bool(meetings))
        joined = JOINED, {"player": dropped, "into": kept}
        return store(archive, [joined, _named(kept, kept_name)], request)

    return archive.log.once(request, write)
