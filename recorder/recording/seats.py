"""What a player may do to a match by having a seat in it, and who may change who sits there."""

from recorder.archive import Archive
from recorder.storage.access import Forbidden
from recorder.storage.events import Request
from replay.match.confirmation import awaited_seats, changes_in
from replay.match.replayed import ReplayedMatch
from schemas.games.shape import OTHER, SEATS
from schemas.model import events
from schemas.model.events import player_in
from schemas.wording.refusals import Refusal


def _people(match: ReplayedMatch) -> dict[str, str]:
    seats = match.typed_header.seats
    return {seat: match.register.person(seats[seat].player_id) for seat in SEATS}


def check_starting(match: ReplayedMatch, player: str) -> None:
    if not match.seat_of(player):
        raise Forbidden("needs-own-seat")
    if len(set(_people(match).values())) < len(SEATS):
        raise Refusal("needs-opponent")
    if match.played_in:  # It would be counted among that tournament's.
        raise Forbidden("not-own-tournament")


def check_confirming(match: ReplayedMatch, request: Request) -> None:
    if match.header.void:
        raise Refusal("match-void")
    if not match.result:
        raise Refusal("confirm-when-over")
    if not (awaited := awaited_seats(match)):
        raise Refusal("nothing-to-confirm")
    if not request.is_organisers and match.seat_of(request.player) not in awaited:
        raise Forbidden("others-to-confirm", seat=awaited[0])


def may_record(archive: Archive, match: ReplayedMatch, player: str) -> bool:
    """Where nobody is asked to confirm a change, a player can make one only as a scorer could."""
    if player_in(match.events[0].author):
        return True
    if place := match.tournament:
        tournament = archive.tournaments.has(place["id"]) and archive.tournaments.get(place["id"])
        pairing = tournament and tournament.pairings.get(place["pairing"])
        return bool(tournament and pairing and tournament.at_table(pairing.table) is pairing)
    authors = {player_in(event.author) for event in changes_in(match.events)} - {""}
    return not match.result or match.seat_of(player) in map(match.seat_of, authors)


def check(archive: Archive, before: ReplayedMatch, after: ReplayedMatch, request: Request) -> None:
    if request.is_organisers:
        return
    if before.record.opening is not after.record.opening:
        _check_seating(archive, before, after, request)
    if not request.player:
        return
    if before.header.void != after.header.void and not may_void(before):
        raise Forbidden("organiser-voids")
    if not may_record(archive, before, request.player):
        changes = [event for event in changes_in(after.events) if event.number > before.head]
        if changes or (after.needs_repair and not before.needs_repair):
            raise Forbidden("record-is-closed")
    if before.result and after.result and _hands(before, request) != _hands(after, request):
        raise Forbidden("own-hand-only")


def _hands(match: ReplayedMatch, request: Request) -> set[int]:
    """The events that say what the other seat held. They decide how its play is judged."""
    other = OTHER.get(match.seat_of(request.player))
    steps = (step for step in match.record.steps if step.action.verb == "holds")
    return {step.written for step in steps if step.action.seat == other}


def may_void(match: ReplayedMatch) -> bool:
    """Whether its players may make it void, or bring it back."""
    voided = [e.author for e in match.events if e.type == events.AMENDED and "void" in e.payload]
    is_organisers = match.header.void and voided[-1:] == [events.ORGANISER]
    has_counted = any(event.type == events.CONFIRMED for event in match.events)
    return bool(player_in(match.events[0].author)) and not (is_organisers or has_counted)


def _check_seating(
    archive: Archive, before: ReplayedMatch, after: ReplayedMatch, request: Request
) -> None:
    """Whoever sits in a seat reads its secrets, and is rated by the result."""
    was, now = _people(before), _people(after)
    if not (changed := [seat for seat in SEATS if was[seat] != now[seat]]):
        return
    if request.player:
        is_alone = {event.author for event in before.events} == {request.author}
        if not is_alone or after.seat_of(request.player) != before.seat_of(request.player):
            raise Forbidden("seats-are-set")
        check_starting(after, request.player)
        return
    invited = {before.register.person(key.player) for key in archive.player_keys.standing()}
    shown = before.seen_by(before.audience_for(request.author))
    if set(was.values()) == set(now.values()):  # Their lists change seats with them.
        has_secrets = [s.action for s in shown.record.steps] != [
            s.action for s in before.record.steps
        ]
    else:
        has_secrets = shown is not before and before.has_secrets_from(
            before.audience_for(request.author)
        )
    if has_secrets and any(now[seat] in invited for seat in changed):
        raise Forbidden("seats-are-set")
