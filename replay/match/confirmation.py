"""Decides whether a match that a player started counts.

It counts once both players, or the organiser, have confirmed it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from replay.match.playthrough import Playthrough
from schemas.games.spec import SEATS
from schemas.model import events
from schemas.model.events import Event, player_in

_Match = TypeVar("_Match", bound=Playthrough)
# The types of event that do not change what happened in a match.
_OF_NO_BEARING = (
    events.NOTED,
    events.ERASED,
    events.REVERSED,
    events.FOLLOWED,
    events.EXPOSED,
    events.CONFIRMED,
    events.REVEALED,
    events.RESTATED,
)


class Agreement(NamedTuple):
    """How far a match has been confirmed."""

    awaited: list[str]  # The seats whose players have yet to confirm the match as it is now.
    head: int = 0  # The match's head when it last counted, or 0 if no result of it has been agreed.


def changes_in(stream: Sequence[Event]) -> Iterator[Event]:
    """The events that change what happened. Notes, hands and times in a video do not."""
    hands: set[int] = set()
    actions: dict[int, object] = {}  # By step.
    for event in stream:
        payload, is_hand = event.payload, event.payload.get("verb") == "holds"
        if "verb" in payload:
            step = payload.get("step", event.number)
            is_change = not is_hand or (event.type == events.REPLACED and step not in hands)
            action = [payload.get(key) for key in ("seat", "verb", "args", "held", "inferred")]
            is_change = is_change and actions.get(step) != action
            actions[step] = action
            if is_hand:
                hands.add(step)
            else:
                hands.discard(step)
        elif "steps" in payload:
            is_change = not hands.issuperset(payload["steps"])
        else:
            is_change = event.type not in _OF_NO_BEARING and "adopted" not in payload
        if is_change:
            yield event


def runs_in(stream: Sequence[Event]) -> list[list[Event]]:
    """The stream, cut wherever the author changes, and after each `restated` event."""
    runs: list[list[Event]] = []
    for event in stream:
        last = runs[-1][-1] if runs else None
        if not last or last.author != event.author or last.type == events.RESTATED:
            runs.append([])
        runs[-1].append(event)
    return runs


def needs_confirming(match: Playthrough) -> bool:
    """Whether a player started the match, here or in the log that it came from."""
    opened = match.events[0]
    if player_in(opened.author) or opened.payload.get("unconfirmed"):
        return True
    return any("awaited" in event.payload for event in match.events)


def agreement_on(match: Playthrough) -> Agreement:
    """Work out who has confirmed a match. It must be the whole match, not an audience's view.

    Whoever made the last change counts as confirming it, and so does an organiser who gave it its
    result. If the player who started the match won it, only the opponent has to confirm the first
    result.
    """
    if not needs_confirming(match) or match.typed_header.is_practice:
        return Agreement([])
    opened = match.events[0]
    starter = match.seat_of(player_in(opened.author))
    changes = {event.number for event in changes_in(match.events)}
    agreed = set(SEATS) - set(opened.payload.get("unconfirmed", SEATS))
    head, confirmed_before, confirmed_since = 0, False, False
    for run in runs_in(match.events):
        is_organisers = run[0].author == events.ORGANISER
        seat = match.seat_of(player_in(run[0].author))
        for event in run:
            if event.type == events.CONFIRMED:
                agreed |= set(SEATS) if is_organisers else {seat}
                if not confirmed_before and _has_won(match.as_of(event.number), starter):
                    agreed.add(starter)
                head = event.number if agreed >= set(SEATS) else head
                confirmed_since = True
            elif event.number in changes and not is_organisers:
                agreed = {seat}
                confirmed_before, confirmed_since = confirmed_before or confirmed_since, False
        if "awaited" in run[-1].payload:  # These events only restate another log's version.
            agreed, confirmed_before = set(SEATS) - set(run[-1].payload["awaited"]), True
            if agreed == set(SEATS) and match.as_of(run[-1].number).result:
                head = run[-1].number
        elif is_organisers and run[0] is not opened and any(e.number in changes for e in run):
            result = match.as_of(run[-1].number).result
            if result != match.as_of(run[0].number - 1).result:
                agreed, confirmed_since = set(SEATS), True
                head = run[-1].number if result else 0
    if _has_won(match, starter) and not confirmed_before:
        agreed = agreed | {starter} if confirmed_since else {starter}
    return Agreement([seat for seat in SEATS if seat not in agreed], head)


def _has_won(match: Playthrough, seat: str) -> bool:
    return bool(match.result and match.result.winner == seat)


def counted_version(match: _Match) -> _Match:
    """The version that statistics count: a confirmed result stands until another is confirmed."""
    awaited, head = agreement_on(match)
    if not head or not awaited or match.header.void:
        return match
    later = match.events[head:]
    by_organiser = [e for e in later if e.type == events.AMENDED and e.author == events.ORGANISER]
    has_other_list = any(
        "deck" in event.payload.get(seat, ())
        for event in later
        if event.type == events.AMENDED and event not in by_organiser
        for seat in SEATS
    )

    def is_kept(event: Event) -> bool:
        if event.type == events.REVEALED:  # Opening a later list must not open the confirmed one.
            return not (has_other_list and any(event.payload.get("lists", {}).values()))
        # The organiser's amendments may name cards that have been defined since.
        return event in by_organiser or (event.type == events.DEFINED and bool(by_organiser))

    return match.as_of(head).extended(list(filter(is_kept, later)))
