"""The one place that decides what an audience may see of a match that is being played.

It is an allow-list: a type of event or a header key that is not named here is shown to nobody.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from replay._frames import Frame
from schemas import _events as events
from schemas._events import Event
from schemas._shape import SEATS, UNSEEN

_OPEN_TYPES = (events.DEFINED, events.REPORTED, events.RETRACTED, events.RESTORED)
_STEP_TYPES = (events.ACTED, events.INSERTED, events.REPLACED)
_OPEN_HEADER = ("id", "game", "rules", "first", "date", "event", "round", "table", "options")
_OPEN_ENTRANT = ("name", "player", "size", "tantou", "archetype")


class Audience(NamedTuple):
    author: str = ""  # A writer also sees the secrets that it entered itself.
    sees_all: bool = False


PUBLIC = Audience()
ORGANISER = Audience(events.ORGANISER, sees_all=True)


def visible_events(stream: Sequence[Event], frames: Sequence[Frame], who: Audience) -> list[Event]:
    # A correction can turn an open answer into a private one, or back. The replay knows which.
    private_now = {frame.step.written: frame.private for frame in frames}
    private_steps = {frame.step.id for frame in frames if frame.private}
    # A note stays private with a step that has since been retracted or replaced.
    private_steps |= {e.payload.get("step", e.number) for e in stream if "private" in e.payload}
    visible = []
    for event in stream:
        payload: Mapping[str, Any] | None = None
        if event.author == who.author or event.type in _OPEN_TYPES:
            payload = event.payload
        elif event.type in (events.OPENED, events.AMENDED):
            payload = _without_deck_lists(event.payload)
        elif event.type in _STEP_TYPES:
            private = private_now.get(event.number, "private" in event.payload)
            payload = _without_names(event.payload) if private else event.payload
        elif event.type == events.NOTED and event.payload.get("step") not in private_steps:
            payload = event.payload
        if payload is not None:
            visible.append(event if payload is event.payload else event._replace(payload=payload))
    return visible


def _without_deck_lists(header: Mapping[str, Any]) -> dict[str, Any]:
    shown = {key: header[key] for key in _OPEN_HEADER if key in header}
    for seat in SEATS:
        entrant = header.get(seat, {})
        shown[seat] = {key: entrant[key] for key in _OPEN_ENTRANT if key in entrant}
        if "deck" in entrant:
            shown[seat]["deck"] = {}
        if entrant.get("deck"):
            shown[seat]["size"] = sum(sum(cards.values()) for cards in entrant["deck"].values())
    return shown


def _without_names(step: Mapping[str, Any]) -> dict[str, Any]:
    place = {key: step[key] for key in ("step", "before") if key in step}
    if step["verb"] == "holds":
        return place
    flags = {key: True for key in ("held", "private") if key in step}
    return {
        **place,
        **flags,
        "seat": step["seat"],
        "verb": step["verb"],
        "args": [{"name": UNSEEN}],
    }
