"""What every change made at a match's recorder must pass, whatever its route."""

from collections.abc import Iterator, Sequence

from recorder.storage.events import Request
from replay.editing.scribe import check_names
from replay.match.audience import ORGANISER, Audience
from replay.match.replayed import ReplayedMatch
from replay.narration.captions import ending_of
from schemas.model import events
from schemas.model.events import Event
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Refusal

_OF_WHOLE_MATCH = {events.AMENDED, events.NOTED, events.ERASED, events.REVERSED}


def writer_of(request: Request) -> Audience:
    return ORGANISER if request.is_organisers else Audience(request.author)


def view_for(request: Request, match: ReplayedMatch) -> ReplayedMatch:
    """A write is judged on the writer's own view, so that a refusal can give no secret away."""
    return match.seen_by(writer_of(request))


def with_exposure(
    match: ReplayedMatch, added: Sequence[Event], request: Request
) -> Sequence[Event]:
    """A scorer who reopens a match has had the chance to read its secrets. The log says so."""
    may_have_read = match.is_open and match.has_secrets_from(writer_of(request))
    if may_have_read and not match.extended(added).is_open:
        return [*added, Event(added[-1].number + 1, events.EXPOSED, {})]
    return added


def check(before: ReplayedMatch, after: ReplayedMatch, request: Request) -> None:
    added = after.events[before.head :]
    types = {event.type for event in added}
    if before.header.void and after.header.void and not types <= _OF_WHOLE_MATCH:
        raise Refusal("match-void")
    if events.AMENDED in types:
        _check_closed_decks(before, after, request)
    if events.RESTORED in types:  # Its card's definition may have been taken back since.
        for step in after.record.steps:
            check_names(after.cards, step.action)
    request.warn(_overwritten(before, after, request))


def _check_closed_decks(before: ReplayedMatch, after: ReplayedMatch, request: Request) -> None:
    for seat, shown in view_for(request, before).header.seats.items():
        was, now = before.header.seats[seat], after.header.seats[seat]
        if shown.deck != was.deck != now.deck or shown.archetype != was.archetype != now.archetype:
            raise Refusal("deck-is-closed", seat=seat)


def _overwritten(
    before: ReplayedMatch, after: ReplayedMatch, request: Request
) -> Iterator[Message]:
    if before.record.reported and before.result != after.result and not before.tournament:
        reports = [event for event in before.events if event.type == events.REPORTED]
        if reports[-1].author != request.author:
            yield say("will.end-otherwise", old=ending_of(before), new=ending_of(after))
    if after.is_open and not before.is_open and after.has_secrets_from(writer_of(request)):
        last = after.frames[-1].step.action.verb if after.table.result else ""
        if not (last and after.table.game.verbs[last].offered):  # It was not played to its end.
            yield say("will.open-secrets")
