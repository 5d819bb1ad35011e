"""Checks a stream from another log, so that nothing is stored which could not be read back."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from recorder.exchange.kept_versions import kept_rows
from recorder.storage.events import events_of, stream_id
from recorder.storage.rows import EventRow
from recorder.store import Store
from recorder.streams.variations import stream_of
from replay.tournaments.state import tournament_of
from schemas import limits
from schemas.games import SPECS
from schemas.games.spec import GameSpec
from schemas.model import events
from schemas.model.events import Event
from schemas.validation.events import check_payload
from schemas.validation.tournaments import PAYLOAD_SCHEMAS
from schemas.wording.refusals import Refusal

_STEPS = (events.ACTED, events.INSERTED)


class _StreamKind(NamedTuple):
    begins: tuple[str, ...]  # The types that its first event may have.
    goes_on: tuple[str, ...]
    name: Callable[[GameSpec, Event], str]  # What its id is made from, given its first event.


def _own_id(_: GameSpec, first: Event) -> str:
    return str(first.payload["id"])


_OF_MATCH = (
    *(*_STEPS, events.REPLACED, events.RETRACTED, events.RESTORED, events.AMENDED),
    *(events.DEFINED, events.NOTED, events.ERASED, events.REPORTED, events.UNSEALED),
    *(events.WITHDRAWN, events.REVERSED, events.EXPOSED, events.FOLLOWED, events.CONFIRMED),
    events.RESTATED,
    events.REVEALED,
)
_OF_CARDS, _OF_PLAYERS = (
    (events.CATALOGUED, events.APPLIED, events.VOIDED, events.PROPOSED, events.DECIDED),
    (events.RENAMED, events.JOINED, events.CHOSE),
)
_KINDS: Mapping[bytes, _StreamKind] = {
    b"m": _StreamKind((events.OPENED,), _OF_MATCH, _own_id),
    b"p": _StreamKind((events.PINNED,), (), _own_id),
    b"c": _StreamKind(_OF_CARDS, _OF_CARDS, lambda spec, _: spec.name),
    b"d": _StreamKind((events.SAVED,), (events.SAVED,), _own_id),
    b"u": _StreamKind(_OF_PLAYERS, _OF_PLAYERS, lambda *_: "players"),
    b"l": _StreamKind((events.LABELLED,), (events.LABELLED,), lambda *_: "labels"),
    b"t": _StreamKind((events.FOUNDED,), tuple(PAYLOAD_SCHEMAS), _own_id),
    b"s": _StreamKind((events.ARRANGED,), (events.ARRANGED,), _own_id),
    b"v": _StreamKind((events.BRANCHED,), (events.BRANCHED, events.ANCHORED), _own_id),
    b"x": _StreamKind((events.DIVERGED,), (events.DIVERGED, events.SETTLED), _own_id),
}


def validate_stream(store: Store, rows: Sequence[EventRow]) -> None:
    stream, letter = rows[0].stream, rows[0].stream[:1]
    if letter not in _KINDS or any(row.version > events.VERSION for row in rows):
        raise Refusal("export-too-new")
    kind, given = _KINDS[letter], events_of(rows)
    spec = _spec_of(stream, given[0])
    for event in given:
        check_payload(spec, event.type, event.payload)
        _require(event.type in (kind.goes_on if event.number > 1 else kind.begins))
    if letter == b"v":
        _require(all(stream == stream_of(e.payload["match"], e.payload["id"]) for e in given))
    elif letter == b"s":
        _require(all(stream == stream_id(letter, event.payload["id"]) for event in given))
    elif letter == b"p":
        pins, payload = store.matches.pins, given[0].payload
        if base := payload.get("base"):
            _require(pins.has(base) and pins.get(base).spec is spec)
        _require(stream == stream_id(letter, pins.named_by(payload).digest))
    else:
        _require(stream == stream_id(letter, kind.name(spec, given[0])))
    if letter == b"m":
        _validate_match(store, given)
    elif letter == b"t":
        try:
            tournament_of(given)
        except LookupError:
            raise Refusal("export-inconsistent") from None
    for event in (event for event in given if event.type == events.DIVERGED):
        kept = kept_rows(event)
        _require(bool(kept) and kept[0].stream[:1] in b"mdt")
        validate_stream(store, kept)


def _spec_of(stream: bytes, first: Event) -> GameSpec:
    """Streams that are about no one game have payloads that every game's schemas take."""
    named = first.payload.get("game")
    for spec in SPECS.values():
        if named == spec.name or stream == stream_id(b"c", spec.name):
            return spec
    if named or stream[:1] == b"c":
        raise Refusal("export-too-new")
    return next(iter(SPECS.values()))


def _validate_match(store: Store, given: Sequence[Event]) -> None:
    opening = given[0].payload
    pinned = store.log.read(stream_id(b"p", opening["catalogue"]))
    _require([event.payload["game"] for event in pinned] == [opening["game"]])
    _require(len(given) <= limits.STEPS * 10)
    steps = {0}
    for event in given:
        named = [event.payload.get(key, 0) for key in ("before", "step")]
        _require(steps.issuperset([*named, *event.payload.get("steps", ())]))
        if event.type == events.WITHDRAWN:
            definition = given[: event.number][event.payload["definition"] - 1 :][:1]
            _require([each.type for each in definition] == [events.DEFINED])
        if event.type in _STEPS:
            steps.add(event.number)


def _require(condition: bool) -> None:
    if not condition:
        raise Refusal("export-inconsistent")
