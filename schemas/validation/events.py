"""A marshmallow schema for the payload of each type of event.

Events that Kifuda wrote itself are trusted. These schemas are for events that arrive from outside.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from schemas import limits
from schemas.games import LEADERS
from schemas.games.spec import SEATS, GameSpec
from schemas.model import events
from schemas.model.actions import action_json
from schemas.model.header import OUTCOMES, REASONS
from schemas.text.dates import read_date
from schemas.text.typed import excerpt
from schemas.validation.actions import load_action
from schemas.validation.cards import load_card
from schemas.validation.fields import (
    Text,
    VideoTime,
    choice_field,
    count_field,
    leader_fields,
    load,
    seat_field,
)
from schemas.validation.tournaments import PAYLOAD_SCHEMAS, SeasonChangeSchema
from schemas.wording.refusals import Refusal

_Fields = dict[str, fields.Field[Any]]
_LAST_MOMENT = 32_503_680_000_000  # The year 3000: every system can show a date before it.


class Hex(fields.String):
    """Bytes, written in hexadecimal."""

    def __init__(self, *sizes: int, **kwargs: Any) -> None:
        digits = "|".join(f"[0-9a-f]{{{2 * size}}}" for size in sizes)
        super().__init__(validate=validate.Regexp(rf"(?:{digits})\Z"), **kwargs)


class _KeptSchema(Schema):
    """An event as it is kept inside a conflict."""

    type = Text(required=True)
    version = count_field(1, required=True)
    time = count_field(0, _LAST_MOMENT, required=True)
    author = Text(required=True)
    payload = fields.Dict(required=True)


class ExportedSchema(_KeptSchema):
    """A line of `kifuda export --events`."""

    format = count_field(1)
    total = count_field()
    stream = Hex(10, required=True)
    number = count_field(1, required=True)
    key = Hex(10)
    request = Hex(0, 8)
    checksum = Hex(16, required=True)


def _flag() -> fields.Boolean:
    """A field that is stored only when it is true, so readers test for its presence."""
    return fields.Boolean(truthy={True}, falsy=set())


def _check_date(date: str) -> None:
    if date and read_date(date) != date:
        raise ValidationError("Not written as 2026-11-03.")


def _deck(spec: GameSpec) -> fields.Dict:
    counts = fields.Dict(Text(), count_field(1, limits.DECK_SIZE))
    return fields.Dict(choice_field(spec.deck_kinds), counts)


def _header(spec: GameSpec, required: bool) -> _Fields:
    entrant: _Fields = {
        "name": Text(required=required, validate=validate.Length(min=1)),
        "player": Text(),
        "deck": _deck(spec),
        "size": count_field(0, limits.DECK_SIZE),
        **leader_fields(),
        "archetype": Text(),
        "closed": fields.Boolean(),
    }
    return {
        **{seat: fields.Nested(Schema.from_dict(entrant), required=required) for seat in SEATS},
        "first": choice_field(("", *SEATS)),
        "date": fields.String(validate=_check_date),
        "event": Text(),
        "round": Text(),
        "table": Text(),
        "options": fields.List(choice_field(spec.options)),
        "void": fields.Boolean(),
    }


def _card(spec: GameSpec) -> fields.Dict:
    def check(written: Mapping[str, Any]) -> None:
        load_card(spec, {"kind": "", **written})  # A stored card always gives its kind.

    return fields.Dict(required=True, validate=check)


@cache
def payload_schemas(spec: GameSpec) -> Mapping[str, Schema]:
    def step() -> _Fields:
        return {
            "seat": seat_field(required=True),
            "verb": choice_field(spec.verbs, required=True),
            "args": fields.List(fields.Raw()),
            "supplied": _flag(),
            "private": _flag(),
            "held": _flag(),
            "inferred": _flag(),
            "at": VideoTime(),
        }

    def steps() -> _Fields:
        return {"steps": fields.List(count_field(1), required=True)}

    place: _Fields = {
        "id": Text(required=True),
        "pairing": Text(required=True),
        "open_lists": _flag(),
    }
    types: Mapping[str, _Fields] = {
        events.OPENED: {
            "id": Text(required=True),
            "game": choice_field([spec.name], required=True),
            "rules": choice_field(spec.versions, required=True),
            "catalogue": Text(required=True),
            "tournament": fields.Nested(Schema.from_dict(place)),
            "played_in": Text(),
            "unconfirmed": fields.List(seat_field()),
            **_header(spec, required=True),
        },
        events.AMENDED: {
            **_header(spec, required=False),
            "swapped": _flag(),
            "tournament": fields.Nested(Schema.from_dict(place)),
        },
        events.DEFINED: {"card": _card(spec), "adopted": _flag(), "typed": _flag()},
        events.UNSEALED: {},
        events.FOLLOWED: {"aside": _flag()},
        events.WITHDRAWN: {"definition": count_field(1, required=True)},
        events.REVERSED: {"change": count_field(1, required=True)},
        events.EXPOSED: {},
        events.CONFIRMED: {},
        events.REVEALED: {"hands": _flag(), "lists": fields.Dict(seat_field(), fields.Boolean())},
        events.RESTATED: {
            "backers": fields.List(Text(), required=True),
            "awaited": fields.List(seat_field()),
        },
        events.ACTED: {**step(), "joined": _flag()},
        events.NOTED: {
            "step": count_field(),
            "restores": count_field(1),
            "text": Text(limits.NOTE_LENGTH, required=True),
        },
        events.ERASED: {"note": count_field(1, required=True)},
        events.REPORTED: {
            "winner": choice_field(OUTCOMES),
            "reason": choice_field([*REASONS, *spec.reasons]),
        },
        events.RETRACTED: steps(),
        events.RESTORED: steps(),
        events.REPLACED: {
            "step": count_field(1, required=True),
            "restores": count_field(1),
            **step(),
        },
        events.INSERTED: {"before": count_field(), **step()},
        events.CATALOGUED: {"cards": fields.List(_card(spec), required=True), "match": Text()},
        events.PROPOSED: {
            **{key: Text(required=True) for key in ("id", "match")},
            **{key: _card(spec) for key in ("was", "card")},
        },
        events.DECIDED: {
            "proposals": fields.List(Text(), required=True),
            "decision": choice_field(events.DECISIONS, required=True),
        },
        events.APPLIED: {
            "card": Text(required=True),
            "matches": fields.List(Text(), required=True),
        },
        events.SAVED: {
            **{key: Text(required=True) for key in ("id", "name")},
            **{key: Text() for key in (*LEADERS, "archetype", "owner", "player")},
            "game": choice_field([spec.name], required=True),
            "cards": _deck(spec),
            "open": _flag(),
            "void": _flag(),
        },
        events.BRANCHED: {
            **{key: Text(required=True) for key in ("id", "match")},
            **{key: Text() for key in ("title", "owner", "mark")},
            "step": count_field(),
            "head": count_field(1),
            "lines": fields.List(
                Text(limits.LINE_LENGTH), validate=validate.Length(max=limits.TRIED_STEPS)
            ),
            "note": Text(limits.NOTE_LENGTH),
            "void": _flag(),
        },
        events.ANCHORED: {
            **{key: Text(required=True) for key in ("id", "match", "origin", "mark")},
            "step": count_field(required=True),
            "head": count_field(1, required=True),
        },
        events.RENAMED: {
            "player": Text(required=True),
            "name": Text(required=True),
            "everywhere": _flag(),
        },
        events.JOINED: {"player": Text(required=True), "into": Text()},
        events.CHOSE: {"player": Text(required=True), "open_lists": fields.Boolean(required=True)},
        events.LABELLED: {
            "archetype": Text(),
            "player": Text(),
            "matches": fields.List(Text(), required=True),
            "before": fields.Dict(Text(), fields.Dict(seat_field(), Text())),
            "undone": _flag(),
        },
        events.ARRANGED: {"id": Text(required=True), **SeasonChangeSchema().fields},
        events.DIVERGED: {
            "id": Text(required=True),
            "stream": Hex(10, required=True),
            "events": fields.List(fields.Nested(_KeptSchema), required=True),
        },
        events.SETTLED: {"kept": choice_field(events.CHOICES, required=True)},
        events.PINNED: {
            "game": choice_field([spec.name], required=True),
            "base": Text(validate=validate.Length(min=1)),
            "cards": fields.List(_card(spec), required=True),
        },
    }
    return {
        name: Schema.from_dict(payload, name=f"{name.title()}Event")()
        for name, payload in types.items()
    } | dict(PAYLOAD_SCHEMAS)


def check_payload(spec: GameSpec, event_type: str, payload: Mapping[str, Any]) -> None:
    if event_type not in payload_schemas(spec):
        raise Refusal("unknown-event", type=excerpt(event_type))
    load(payload_schemas(spec)[event_type], payload)
    if "reason" in payload and "winner" not in payload:
        raise Refusal("bad-field", field="winner", detail="A reason needs a winner.")
    if "verb" in payload:
        written = {key: payload[key] for key in payload.keys() & {"seat", "verb", "args"}}
        # The payload is stored as it came, so it may not lean on the schema's shorthands.
        action = load_action(spec, written)
        is_named = all(ref.name for ref in action.cards)
        if not is_named or action_json(action).get("args", []) != written.get("args", []):
            raise Refusal("bad-field", field="args", detail="Not in the stored form.")
