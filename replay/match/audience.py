"""The one place that decides what an audience may see of a match. disclosure.py says what is open.

It is an allow-list: a type of event or a header key that is not named here is shown to nobody.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from replay.match.disclosure import Disclosure, by_present_seat
from replay.match.frames import Frame
from replay.match.playthrough import Playthrough
from replay.match.secrets import is_secret_anywhere, is_secret_note, unnamed
from schemas.games import LEADERS
from schemas.games.spec import SEATS
from schemas.model import events
from schemas.model.actions import action_from, action_json
from schemas.model.events import Event
from schemas.model.header import leader_in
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
    "unconfirmed",
)
_OPEN_ENTRANT = ("name", "player", "size", *LEADERS)


class Audience(NamedTuple):
    """Whoever is reading a match."""

    author: str = ""  # A writer also sees the secrets that it entered itself.
    sees_all: bool = False
    seat: str = ""  # A player sees the secrets of their own seat, whoever entered them.


PUBLIC = Audience()
ORGANISER = Audience(events.ORGANISER, sees_all=True)


def visible_events(
    stream: Sequence[Event],
    frames: Sequence[Frame],
    who: Audience,
    disclosure: Disclosure,
) -> list[Event]:
    """The events that an audience may see, with its secrets removed from each."""
    viewer = _Viewer(stream, frames, who, disclosure)
    visible = [
        event if payload is event.payload else replace(event, payload=payload)
        for event, present in by_present_seat(stream)
        if (payload := viewer.shown(event, present)) is not None
    ]
    return _without_unseen_cards(visible, stream, who)


class _Viewer:
    """Goes through a stream in order, remembering what the audience has been shown."""

    def __init__(
        self,
        stream: Sequence[Event],
        frames: Sequence[Frame],
        who: Audience,
        disclosure: Disclosure,
    ) -> None:
        self._who, self._disclosure = who, disclosure
        self._authors = {event.number: event.author for event in stream}
        self._readable_authors = {who.author, *disclosure.scorers}
        self._hands = {who.seat, *disclosure.hands}
        self._place = stream[0].payload.get("tournament", {})
        # A correction can turn an open answer into a private one, or back. The replay knows which.
        self._private_events = {frame.step.written: frame.private for frame in frames}
        self._hidden_now = {
            f.step.id for f in frames if f.private and f.step.action.seat not in self._hands
        }
        self._hidden_then: dict[int, bool] = {}  # Whether each step was hidden, so far.
        self._steps: dict[int, Mapping[str, Any]] = {}  # Each step as it was last shown.
        self._notes: set[int] = set()

    def shown(self, event: Event, present: Mapping[str, str]) -> Mapping[str, Any] | None:
        """The payload as the audience may see it, or None if it may not see the event.

        `present` maps each seat of the event to where that player sits now.
        """
        payload = event.payload
        # What an undo puts back is still the secret of whoever first entered it.
        author = self._authors.get(payload.get("restores", event.number), event.author)
        match event.type:
            case events.ACTED | events.INSERTED | events.REPLACED:
                return self._step(event, author)
            case events.OPENED | events.AMENDED:
                return self._header(payload, author, present)
            case events.DEFINED | events.WITHDRAWN | events.REPORTED | events.UNSEALED:
                return payload
            case events.EXPOSED if self._disclosure.hands or self._disclosure.scorers:
                return payload
            case events.RETRACTED | events.RESTORED:
                steps = [step for step in payload["steps"] if "verb" in self._steps[step]]
                return {"steps": steps} if steps else None
            case events.NOTED if self._may_read_note(payload, author):
                self._notes.add(event.number)
                return payload
            case events.ERASED if payload["note"] in self._notes:
                return payload
        return None

    def _may_read_note(self, note: Mapping[str, Any], author: str) -> bool:
        """Whether a note is open. It may say anything, so it opens when its author's secrets do."""
        if author in self._readable_authors:
            return True
        if author != events.ORGANISER and author not in self._disclosure.note_authors:
            return False
        # A note stays private though its step has since been retracted or replaced.
        step = note.get("step", 0)
        if self._hidden_then.get(step) or step in self._hidden_now:
            return False
        is_all_open = self._hands >= set(SEATS) and not self._disclosure.closed_lists
        return is_all_open or not is_secret_note(note["text"])

    def _header(
        self, payload: Mapping[str, Any], author: str, present: Mapping[str, str]
    ) -> Mapping[str, Any]:
        if author == self._who.author or "open_lists" in self._place:
            return payload
        shown = {key: payload[key] for key in _OPEN_HEADER if key in payload}
        for seat in SEATS:
            entrant, is_closed = (
                payload.get(seat, {}),
                present[seat] in self._disclosure.closed_lists,
            )
            is_open = present[seat] in self._disclosure.lists or author in self._disclosure.scorers
            if present[seat] == self._who.seat or (is_open and not is_closed):
                shown[seat] = entrant
            else:
                shown[seat] = _without_deck(entrant, keeps_name=not (self._place or is_closed))
        return shown

    def _step(self, event: Event, author: str) -> Mapping[str, Any] | None:
        payload = event.payload
        identity = payload.get("step", event.number)
        as_stored = was_private(payload)
        private = self._private_events.get(event.number, as_stored)
        is_open = payload.get("seat") in self._hands or author in self._disclosure.scorers
        self._hidden_then[identity] = (private or as_stored) and not is_open
        if is_open:
            self._hidden_now.discard(identity)
        if private and not is_open and author != self._who.author:
            payload = _without_names(payload)
            earlier = self._steps.get(identity)
            if earlier is not None and _content(earlier) == _content(payload):
                return None  # One secret was replaced with another.
        self._steps[identity] = payload
        return payload


def was_private(step: Mapping[str, Any]) -> bool:
    """Whether a step's payload was stored as private. Format 1 did not flag a private `move`."""
    return "private" in step or (
        step.get("verb") == "move" and is_secret_anywhere(action_from(step))
    )


def _content(step: Mapping[str, Any]) -> list[object]:
    return [step.get(key) for key in ("seat", "verb", "args", "held", "inferred", "at")]


def _without_unseen_cards(
    visible: list[Event], stream: Sequence[Event], who: Audience
) -> list[Event]:
    """Drop the definition of any card that the view never names, since it may be a secret.

    The cards of the sheet with which the organiser began the match are shown to anyone, except
    those that only its secrets name.
    """
    waiting = [e for e in visible if e.type == events.DEFINED and e.author != who.author]
    if not waiting:
        return visible
    sheet = stream[: next((event.number for event in stream if event.ends_request), 1)]
    seen, in_sheet = _folded_names(visible), _folded_names(sheet)

    def is_shown(event: Event) -> bool:
        card = event.payload["card"]
        is_in_sheet = event.author == events.ORGANISER and event.number <= len(sheet)
        return _is_among(card, seen) or (is_in_sheet and not _is_among(card, in_sheet))

    unseen = {event.number for event in waiting if not is_shown(event)}
    return [event for event in visible if event.number not in unseen]


def _folded_names(stream: Sequence[Event]) -> set[str]:
    return {fold(name) for name in {name for event in stream for name in _names_in(event)}}


def _is_among(card: Mapping[str, Any], names: Collection[str]) -> bool:
    return any(fold(name) in names for name in (card["name"], *card.get("aliases", ())))


def _names_in(event: Event) -> Iterator[str]:
    if "verb" in event.payload:
        yield from (ref.name for ref in action_from(event.payload).cards)
    elif event.type in (events.OPENED, events.AMENDED):
        for entrant in (event.payload.get(seat, {}) for seat in SEATS):
            yield leader_in(entrant)
            yield from (name for cards in entrant.get("deck", {}).values() for name in cards)


def _without_deck(entrant: Mapping[str, Any], keeps_name: bool) -> dict[str, Any]:
    """An entrant with only what anyone at the table can see of the deck: its size and leader."""
    open_keys = (*_OPEN_ENTRANT, "archetype") if keeps_name else _OPEN_ENTRANT
    shown = {key: entrant[key] for key in open_keys if key in entrant}
    if "deck" in entrant:
        listed = sum(sum(cards.values()) for cards in entrant["deck"].values())
        shown |= {"deck": {}, "size": listed or entrant.get("size", 0)}
    return shown


def _without_names(step: Mapping[str, Any]) -> dict[str, object]:
    """A private step with its cards made unseen. A `holds` keeps only its place in the order."""
    place = {key: step[key] for key in ("step", "before") if key in step}
    if step["verb"] == "holds":
        return place
    flags = {key: step[key] for key in ("held", "private", "inferred", "at") if key in step}
    return {**place, **flags, **action_json(unnamed(action_from(step)))}


def anchors(match: Playthrough) -> list[int]:
    """Number the set-up and each step alike for every reader, and through corrections.

    A step's anchor is its place among the public steps ever stored, since its identity would reveal
    how many hidden events came before it. A `holds` shares the anchor of the step before.
    """
    places: dict[int, int] = {}
    for event in match.events:
        if event.payload.get("verb", "holds") != "holds":
            places.setdefault(event.payload.get("step", event.number), len(places) + 1)
    found = [0]
    for step in match.record.steps:
        found.append(found[-1] if step.action.verb == "holds" else places[step.id])
    return found
