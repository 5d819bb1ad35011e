"""What a player may do to a match by having a seat in it, and who may change who sits there."""

from collections.abc import Iterable

from recorder.curating.people import invited_players
from recorder.storage.access import Forbidden
from recorder.storage.events import Request
from recorder.store import Store
from replay.match.confirmation import agreement_on, changes_in, needs_confirming
from replay.match.replayed import ReplayedMatch
from schemas.games.spec import OTHER, SEATS
from schemas.model import events
from schemas.model.events import player_in
from schemas.model.header import APP_OPPONENT, COMPUTER, ENGINE_NAMES, player_id
from schemas.wording.messages import say
from schemas.wording.refusals import Refusal


def _people(match: ReplayedMatch) -> dict[str, str]:
    seats = match.typed_header.seats
    return {seat: match.player_names.person(seats[seat].player_id) for seat in SEATS}


def check_starting(match: ReplayedMatch, player: str) -> None:
    if not match.seat_of(player):
        raise Forbidden("needs-own-seat")
    if len(set(_people(match).values())) < len(SEATS):
        raise Refusal("needs-opponent")
    if match.played_in:  # It would be counted among that tournament's.
        raise Forbidden("not-own-tournament")


def check_names(store: Store, match: ReplayedMatch, seats: Iterable[str]) -> None:
    """Statistics call a player what their latest match does, so an id takes only its own name."""
    person = match.player_names.person
    sql = "SELECT 1 FROM matches WHERE (?1, ?2) IN (VALUES (name_a, player_a), (name_b, player_b))"
    for entrant in (match.typed_header.seats[seat] for seat in seats):
        name, owner = entrant.name, person(entrant.player_id)
        if entrant.player == COMPUTER and name in (APP_OPPONENT, *ENGINE_NAMES):
            continue
        if person(player_id(name)) != owner and name != match.player_names.names.get(owner):
            typed = store.database.rows(f"{sql} AND id != ?3", (name, owner, match.header.id))
            if not typed:
                raise Forbidden("seats-are-set")


def check_confirming(match: ReplayedMatch, request: Request) -> None:
    if match.header.void:
        raise Refusal("match-void")
    if not match.result:
        raise Refusal("confirm-when-over")
    if not (awaited := match.awaited):
        raise Refusal("nothing-to-confirm")
    if not request.is_organisers and match.seat_of(request.player) not in awaited:
        raise Forbidden("others-to-confirm", seat=awaited[0])


def may_record(store: Store, match: ReplayedMatch, player: str) -> bool:
    """Where nobody is asked to confirm a change, a player can make one only as a scorer could."""
    if needs_confirming(match):
        return True
    if place := match.tournament:
        tournament = store.tournaments.has(place["id"]) and store.tournaments.get(place["id"])
        pairing = tournament and tournament.pairings.get(place["pairing"])
        return bool(tournament and pairing and tournament.at_table(pairing.table) is pairing)
    authors = [event.author for event in changes_in(match.events)]
    seats = {match.seat_of(player_in(author)) for author in authors if player_in(author)}
    return not match.result or (match.seat_of(player) in seats and authors[-1] != events.ORGANISER)


def check(store: Store, before: ReplayedMatch, after: ReplayedMatch, request: Request) -> None:
    if request.is_organisers:
        return
    if before.record.opening is not after.record.opening:
        _check_seating(store, before, after, request)
    if not request.player:
        return
    if before.header.void != after.header.void and not may_void(before):
        raise Forbidden("organiser-voids")
    if not may_record(store, before, request.player):
        changes = [event for event in changes_in(after.events) if event.number > before.head]
        if changes or (after.needs_repair and not before.needs_repair):
            raise Forbidden("record-is-closed")
    if before.result and after.result and _hands(before, request) != _hands(after, request):
        raise Forbidden("own-hand-only")
    if before.result and not before.awaited and agreement_on(after).awaited:
        request.warn([say("will.unconfirm")])


def _hands(match: ReplayedMatch, request: Request) -> set[int]:
    """The events that say what the other seat held. They decide how its play is judged."""
    other = OTHER.get(match.seat_of(request.player))
    steps = (step for step in match.record.steps if step.action.verb == "holds")
    return {step.written for step in steps if step.action.seat == other}


def may_void(match: ReplayedMatch) -> bool:
    """Whether its players may make it void, or bring it back."""
    voided = [e.author for e in match.events if e.type == events.AMENDED and "void" in e.payload]
    is_organisers = match.header.void and voided[-1:] == [events.ORGANISER]
    has_counted = agreement_on(match).head or any(e.type == events.CONFIRMED for e in match.events)
    return needs_confirming(match) and not (is_organisers or has_counted)


def _check_seating(
    store: Store, before: ReplayedMatch, after: ReplayedMatch, request: Request
) -> None:
    """Whoever sits in a seat reads its secrets, and is rated by the result."""
    was, now = _people(before), _people(after)
    if request.player:
        old, new = (
            {(e.name, e.player_id): s for s, e in m.typed_header.seats.items()}
            for m in (before, after)
        )
        check_names(store, after, [new[each] for each in new.keys() - old.keys()])
    if not (changed := [seat for seat in SEATS if was[seat] != now[seat]]):
        return
    if request.player:
        is_alone = {event.author for event in before.events} == {request.author}
        if not is_alone or after.seat_of(request.player) != before.seat_of(request.player):
            raise Forbidden("seats-are-set")
        check_starting(after, request.player)
        return
    invited = invited_players(store)
    reader = before.audience_for(request.author)
    if any("swapped" in event.payload for event in after.events[before.head :]):
        # Their lists change seats with them.
        shown = before.seen_by(reader).record.steps
        has_secrets = [s.action for s in shown] != [s.action for s in before.record.steps]
    else:
        has_secrets = before.has_secrets_from(reader)
    if has_secrets and any(now[seat] in invited for seat in changed):
        raise Forbidden("seats-are-set")
