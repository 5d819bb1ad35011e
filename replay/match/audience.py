"""The one place that decides what an audience may see of a match whose secrets are kept.

It is an allow-list: a type of event or a header key that is not named here is shown to nobody.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from replay.match.frames import Frame
from replay.match.secrets import is_secret_anywhere, is_secret_note, unnamed
from schemas.games import LEADERS
from schemas.games.shape import OTHER, SEATS
from schemas.model import events
from schemas.model.actions import action_from, action_json
from schemas.model.events import Event
from schemas.model.leaders import leader_in
from schemas.text.spelling import fold

_OPEN_HEADER = (
    "id",
    "game",
    "rules",
    "first",
    "date",
    "event",
    "round",
    "table",
    "options",
    "tournament",
    "played_in",
    "void",
    "swapped",
)
_OPEN_ENTRANT = ("name", "player", "size", *LEADERS)


class Audience(NamedTuple):
    author: str = ""  # A writer also sees the secrets that it entered itself.
    sees_all: bool = False
    seat: str = ""  # A player sees the secrets of their own seat, whoever entered them.


PUBLIC = Audience()
ORGANISER = Audience(events.ORGANISER, sees_all=True)


def visible_events(stream: Sequence[Event], frames: Sequence[Frame], who: Audience) -> list[Event]:
    viewer = _Viewer(stream, frames, who)
    visible = [
        event if payload is event.payload else replace(event, payload=payload)
        for event in stream
        if (payload := viewer.shown(event)) is not None
    ]
    return _without_unnamed_cards(visible, who)


class _Viewer:
    """Goes through a stream in order, remembering what the audience has been shown."""

    def __init__(self, stream: Sequence[Event], frames: Sequence[Frame], who: Audience) -> None:
        self._who = who
        self._own = {event.number for event in stream if event.author == who.author}
        self._place = stream[0].payload.get("tournament", {})
        # A correction can turn an open answer into a private one, or back. The replay knows which.
        self._private_events = {frame.step.written: frame.private for frame in frames}
        self._private_now = {f.step.id for f in frames if self._private_events[f.step.written]}
        self._private_then: dict[int, bool] = {}  # By step identity, as of the event being read.
        self._steps: dict[int, Mapping[str, Any]] = {}  # Likewise, each step as it was shown.
        self._notes: set[int] = set()
        self._of_seat = {f.step.id for f in frames if f.step.action.seat == who.seat}
        self._swaps = [
            e.number for e in stream if e.type == events.AMENDED and "swapped" in e.payload
        ]

    def shown(self, event: Event) -> Mapping[str, Any] | None:
        # What an undo puts back is still the secret of whoever first entered it.
        payload, is_own = event.payload, event.payload.get("restores", event.number) in self._own
        match event.type:
            case events.ACTED | events.INSERTED | events.REPLACED:
                return self._step(event, is_own or payload.get("seat") == self._who.seat)
            case events.OPENED | events.AMENDED:
                if is_own or "open_lists" in self._place:
                    return payload
                shown = _without_decks(payload, keeps_names=not self._place)
                return shown | {
                    seat: payload[seat] for seat in self._sat_in(event) if seat in payload
                }
            case events.DEFINED | events.WITHDRAWN | events.REPORTED | events.UNSEALED:
                return payload
            case events.RETRACTED | events.RESTORED:
                steps = [step for step in payload["steps"] if "verb" in self._steps[step]]
                return {"steps": steps} if steps else None
            case events.NOTED:
                # A note stays private though its step has since been retracted or replaced.
                step = payload.get("step", 0)
                on_secret = self._private_then.get(step) or step in self._private_now
                on_secret = on_secret and step not in self._of_seat
                if is_own or not (on_secret or is_secret_note(payload["text"])):
                    self._notes.add(event.number)
                    return payload
            case events.ERASED if payload["note"] in self._notes:
                return payload
        return None

    def _sat_in(self, event: Event) -> list[str]:
        """The audience's seat as of that event, if it has one. Players may have swapped since."""
        is_swapped = sum(number > event.number for number in self._swaps) % 2
        return [OTHER[self._who.seat] if is_swapped else self._who.seat] if self._who.seat else []

    def _step(self, event: Event, is_own: bool) -> Mapping[str, Any] | None:
        payload = event.payload
        identity = payload.get("step", event.number)
        as_stored = was_private(payload)
        private = self._private_events.get(event.number, as_stored)
        self._private_then[identity] = private or as_stored
        if private and not is_own:
            payload = _without_names(payload)
            earlier = self._steps.get(identity)
            if earlier is not None and _content(earlier) == _content(payload):
                return None  # One secret was replaced with another.
        self._steps[identity] = payload
        return payload


def was_private(step: Mapping[str, Any]) -> bool:
    """Of a step's payload. Format 1 did not flag a `move`."""
    return "private" in step or (
        step.get("verb") == "move" and is_secret_anywhere(action_from(step))
    )


def _content(step: Mapping[str, Any]) -> list[object]:
    return [step.get(key) for key in ("seat", "verb", "args", "held")]


def _without_unnamed_cards(visible: list[Event], who: Audience) -> list[Event]:
    """A card that is defined, but named nowhere in the view, is in a closed list or a hand.

    A scorer is still shown those defined for the whole match, since its lines may name them.
    """

    def waits(event: Event) -> bool:
        if event.type != events.DEFINED or event.author == who.author:
            return False
        return not who.author or "adopted" in event.payload

    if not any(map(waits, visible)):
        return visible
    named = {fold(name) for name in {name for event in visible for name in _names_in(event)}}

    def is_named(card: Mapping[str, Any]) -> bool:
        return any(fold(name) in named for name in (card["name"], *card.get("aliases", ())))

    return [event for event in visible if not waits(event) or is_named(event.payload["card"])]


def _names_in(event: Event) -> Iterator[str]:
    if "verb" in event.payload:
        yield from (ref.name for ref in action_from(event.payload).cards)
    elif event.type in (events.OPENED, events.AMENDED):
        for entrant in (event.payload.get(seat, {}) for seat in SEATS):
            yield leader_in(entrant)
            yield from (name for cards in entrant.get("deck", {}).values() for name in cards)


def _without_decks(header: Mapping[str, Any], keeps_names: bool) -> dict[str, Any]:
    """Where a tournament's lists are closed, its decks' names are too."""
    open_keys = (*_OPEN_ENTRANT, "archetype") if keeps_names else _OPEN_ENTRANT
    shown = {key: header[key] for key in _OPEN_HEADER if key in header}
    for seat in SEATS:
        entrant = header.get(seat, {})
        shown[seat] = {key: entrant[key] for key in open_keys if key in entrant}
        if "deck" in entrant:
            listed = sum(sum(cards.values()) for cards in entrant["deck"].values())
            shown[seat] |= {"deck": {}, "size": listed or entrant.get("size", 0)}
    return shown


def _without_names(step: Mapping[str, Any]) -> dict[str, object]:
    place = {key: step[key] for key in ("step", "before") if key in step}
    if step["verb"] == "holds":
        return place
    flags = {key: True for key in ("held", "private") if key in step}
    return {**place, **flags, **action_json(unnamed(action_from(step)))}
