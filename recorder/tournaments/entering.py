"""Who plays in a tournament: entries, changes to them, and drops."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from recorder.archive import Archive
from recorder.curating import people
from recorder.storage.events import NotFound, Request, Stored
from recorder.streams.tournaments import Written, revised
from replay.tournaments.outcomes import Progress, outcome_in
from replay.tournaments.proposals import check_running, in_knockout
from replay.tournaments.state import Tournament
from schemas import limits
from schemas.files.player_lists import entry_from
from schemas.games import SHAPES
from schemas.model import events
from schemas.model.header import Entrant, player_id
from schemas.model.leaders import spelt_out
from schemas.model.tournaments import Entry
from schemas.text.typed import excerpt
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Refusal


def _fields(tournament: Tournament, entry: Entry) -> dict[str, str]:
    """As they are stored: those that have a value."""
    spelt = spelt_out(SHAPES[tournament.settings.game], entry._asdict())
    return {name: str(value) for name, value in spelt.items() if value}


def _entered(tournament: Tournament, entries: Sequence[Entry]) -> list[Written]:
    return [(events.ENTERED, {"entries": [_fields(tournament, entry) for entry in entries]})]


def _entry_of(tournament: Tournament, player: str) -> Entry:
    if player not in tournament.entries:
        raise NotFound("not-entered", name=excerpt(player), hint="")
    return tournament.entries[player]


def enter(
    archive: Archive,
    tournament_id: str,
    entries: Sequence[Entry],
    request: Request,
    only_new: bool = False,
) -> Stored:
    """A list can be loaded again: what it gives of a known player's deck replaces what they had."""

    def decide(progress: Progress) -> list[Written]:
        tournament = progress.tournament
        check_running(tournament)
        known, ids, merged = tournament.by_name(), set(tournament.entries), []
        for entry in entries:
            if earlier := known.get(entry.id):
                if only_new:
                    raise Refusal("name-taken", name=earlier.name)
                given = {k: v for k, v in entry._asdict().items() if v and k not in ("id", "name")}
                entry = tournament.typed[earlier.id]._replace(**given)
            else:
                while entry.id in ids:  # It is that of someone who has since been renamed.
                    entry = entry._replace(id=player_id(entry.id))
                ids.add(entry.id)
            merged.append(entry)
        if len(ids) > limits.PLAYERS:
            raise Refusal("too-many-players", limit=limits.PLAYERS)
        request.warn(_replaced(tournament, merged))
        return _entered(tournament, merged)

    return archive.tournaments.change(tournament_id, request, decide)


def _replaced(tournament: Tournament, entries: Sequence[Entry]) -> Iterator[Message]:
    """A list that only adds players needs no second look."""
    changed = [each for each in entries if tournament.typed.get(each.id, each) != each]
    for entry in changed:
        old = tournament.entries[entry.id]
        decks = [each.archetype or say("change.unnamed") for each in (old, entry)]
        yield say("will.change-entry", name=old.name, old=decks[0], new=decks[1])
    if changed and (added := [each.name for each in entries if each.id not in tournament.entries]):
        yield say("will.enter", names=added)


def revise(
    archive: Archive, tournament_id: str, player: str, changes: Mapping[str, str], request: Request
) -> Stored:
    """A new name reaches the player's matches. A new deck is for those that begin from now on."""

    def decide(progress: Progress) -> list[Written]:
        tournament = progress.tournament
        earlier = _entry_of(tournament, player)
        entry = entry_from(_fields(tournament, earlier) | dict(changes))
        if (holder := tournament.by_name().get(entry.id, earlier)) != earlier:
            raise Refusal("name-taken", name=holder.name)
        if (
            (shown := tournament.register.present(Entrant(entry.name)).name)
            != entry.name
            != earlier.name
        ):
            raise Refusal("name-given-up", name=entry.name, now=shown)
        if entry.name != earlier.name:
            _follow_name(archive, earlier.name, entry.name, request)
        pairings = archive.tournaments.get(tournament_id).pairings.values()  # With void matches.
        theirs = (pairing for pairing in pairings if player in pairing.players)
        for match_id in (m for p in theirs for m in p.matches if entry.name != earlier.name):
            for seat, name in archive.matches.get(match_id).header.players.items():
                if name == earlier.name:
                    renamed = {seat: {"name": entry.name}}
                    archive.matches.follow(match_id, events.AMENDED, renamed)
        name = tournament.typed[player].name if entry.name == earlier.name else entry.name
        return _entered(tournament, [entry._replace(id=player, name=name)])

    return archive.tournaments.change(tournament_id, request, decide)


def _follow_name(archive: Archive, old: str, new: str, request: Request) -> None:
    """An invited player finds their table by their name, so it changes everywhere."""
    person, other = map(archive.players.register().person, map(player_id, (old, new)))
    if person == other or person not in people.invited_players(archive):
        return
    if people.is_spoken_for(archive, other):
        request.warn([say("will.lose-table", name=old, new=new)])
    else:
        request.warn([say("will.rename-invited", name=old, new=new)])
        people.take_name(archive, person, new, Request(author=request.author))


def drop(
    archive: Archive, tournament_id: str, player: str, dropped: bool, request: Request
) -> Stored:
    """A player who drops keeps their results, and any pairing that they are in."""

    def decide(progress: Progress) -> list[Written]:
        _entry_of(progress.tournament, player)
        check_running(progress.tournament)
        playing = [pairing for pairing in progress.unfinished if player in pairing.players]
        if dropped and playing and in_knockout(progress.tournament):
            request.warn([say("will.walkover", name=progress.tournament.entries[player].name)])
        traces = [] if dropped else _without_walkovers(progress, player, request)
        return [*traces, (events.DROPPED, {"player": player, "dropped": dropped})]

    return archive.tournaments.change(tournament_id, request, decide)


def _without_walkovers(progress: Progress, player: str, request: Request) -> Iterator[Written]:
    """Bringing a player back reopens what they gave up."""
    tournament = progress.tournament
    back = replace(tournament, dropped=[each for each in tournament.dropped if each != player])
    for pairing_id, was in progress.outcomes.items():
        pairing = tournament.pairings[pairing_id]
        now = outcome_in(back, pairing, progress.results)
        yield from revised(tournament, (pairing, was), (pairing, now), request)
