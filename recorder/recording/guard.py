"""What every change made at a match's recorder must pass, whatever its route."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from recorder.storage.events import Request
from replay.editing.scribe import check_names
from replay.match.replayed import ReplayedMatch
from replay.narration.captions import caption_message, ending_of
from schemas.games.shape import OTHER, SEATS
from schemas.model import events
from schemas.model.events import Event
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Refusal

_OF_NOTES = {events.NOTED, events.ERASED, events.REVERSED}


def view_for(request: Request, match: ReplayedMatch) -> ReplayedMatch:
    """A write is judged on the writer's own view, so that a refusal can give no secret away."""
    return match.seen_by(match.audience_for(request.author))


def with_exposure(
    match: ReplayedMatch, added: Sequence[Event], request: Request
) -> Sequence[Event]:
    """A scorer who reopens a match has had the chance to read its secrets. The log says so."""
    may_have_read = match.is_open and match.has_secrets_from(match.audience_for(request.author))
    if may_have_read and not match.extended(added).is_open:
        return [*added, Event(added[-1].number + 1, events.EXPOSED, {})]
    return added


def check(before: ReplayedMatch, after: ReplayedMatch, request: Request) -> None:
    added = after.events[before.head :]
    types = {event.type for event in added}
    if types == {events.ACTED} and not (before.header.void or before.result or after.result):
        return  # As after most taps.
    allowed = _OF_NOTES | ({events.AMENDED} if request.is_organisers else set())
    if before.header.void and after.header.void and not types <= allowed:
        raise Refusal("match-void")
    for event in (event for event in added if event.type == events.AMENDED):
        _check_closed_decks(before, event.payload, request)
    if events.RESTORED in types:  # Its card's definition may have been taken back since.
        for step in after.record.steps:
            check_names(after.cards, step.action)
    request.warn(_taken_from_others(before, added, request))
    request.warn(_overwritten(before, after, request))


def _check_closed_decks(
    before: ReplayedMatch, changes: Mapping[str, Any], request: Request
) -> None:
    """Whatever the new value is: accepting the right one would confirm a guess."""
    shown = view_for(request, before).header.seats
    for seat in SEATS:
        source = OTHER[seat] if "swapped" in changes else seat
        for key in {"deck", "archetype"} & set(changes.get(seat, ())):
            if getattr(shown[source], key) != getattr(before.header.seats[source], key):
                raise Refusal("deck-is-closed", seat=source)


def _taken_from_others(
    before: ReplayedMatch, added: Sequence[Event], request: Request
) -> Iterator[Message]:
    def is_others(number: int) -> bool:
        return before.events[number - 1].author != request.author

    steps = {step for e in added if e.type == events.RETRACTED for step in e.payload["steps"]}
    if not request.is_organisers:  # The organiser is there to correct others' steps.
        steps |= {event.payload["step"] for event in added if event.type == events.REPLACED}
    for frame in view_for(request, before).frames if steps else ():
        if frame.step.id in steps and not frame.step.supplied and is_others(frame.step.written):
            yield say("will.undo-other", caption=caption_message(frame))
    if any(event.type == events.ERASED and is_others(event.payload["note"]) for event in added):
        yield say("will.erase-other")


def _overwritten(
    before: ReplayedMatch, after: ReplayedMatch, request: Request
) -> Iterator[Message]:
    if before.record.reported and before.result != after.result and not before.tournament:
        reports = [event for event in before.events if event.type == events.REPORTED]
        if reports[-1].author != request.author:
            yield say("will.end-otherwise", old=ending_of(before), new=ending_of(after))
    opens = after.is_open and not before.is_open
    if opens and after.has_secrets_from(after.audience_for(request.author)):
        last = after.frames[-1].step.action.verb if after.table.result else ""
        if not (last and after.table.game.verbs[last].offered):  # It was not played to its end.
            yield say("will.open-secrets")
