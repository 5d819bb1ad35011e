"""marshmallow schemas for a tournament's settings and events."""

from collections.abc import Mapping
from typing import Any

from marshmallow import Schema, fields, validate

from schemas import limits
from schemas.games import SPECS
from schemas.model import events
from schemas.model.tournaments import ENDINGS, OUTCOME_KINDS, TIEBREAKERS, TIMEOUTS
from schemas.validation.fields import Text, choice_field, count_field, leader_fields


class ChangeableSettingsSchema(Schema):
    name = Text(validate=validate.Regexp(r"\s*\S", error="Must not be empty."))
    date = Text()
    minutes = count_field(1, 600, metadata={"description": "The time for a round."})
    timeout = choice_field(
        TIMEOUTS,
        metadata={
            "description": "What an unfinished match becomes when time runs out. `ruling` leaves"
            " it to the judge."
        },
    )
    tiebreakers = fields.List(
        choice_field(TIEBREAKERS),
        validate=validate.Length(max=len(TIEBREAKERS)),
        metadata={"description": "In order."},
    )


class SettingsSchema(ChangeableSettingsSchema):
    name = Text(required=True, validate=validate.Regexp(r"\s*\S", error="Must not be empty."))
    game = choice_field(SPECS, required=True)
    seed = count_field(metadata={"description": "Draws the lots for pairings and ties."})
    options = fields.List(
        Text(),
        validate=validate.Length(max=20),
        metadata={"description": "The game's rule options."},
    )
    best_of = fields.Int(strict=True, validate=validate.OneOf((1, 3)))
    open_lists = fields.Boolean(
        metadata={"description": "Anyone may read a deck list once it is entered."}
    )


class _FoundedSchema(SettingsSchema):
    id = Text(required=True)


class _EntrySchema(Schema):
    id = Text(required=True)
    name = Text(required=True)
    archetype = Text()
    list = Text(limits.LINE_LENGTH)
    deck = Text()
    version = count_field(1)
    closed = fields.Boolean()

    class Meta:
        include = leader_fields()


class _ConfiguredSchema(ChangeableSettingsSchema):
    kept = fields.List(Text())


class _ClosingSchema(Schema):
    ending = choice_field(ENDINGS)
    winner = choice_field("AB")
    gave = fields.Dict(Text(), Text())
    timeout = choice_field(TIMEOUTS)


class _RivalSchema(_ClosingSchema):
    matches = fields.List(Text(), required=True)


class _ClosedSchema(_ClosingSchema):
    pairing = Text(required=True)
    rival = fields.Nested(_RivalSchema)


def _payload(name: str, **payload: fields.Field[Any]) -> Schema:
    return Schema.from_dict(payload, name=f"{name}Event")()


PAYLOAD_SCHEMAS: Mapping[str, Schema] = {
    events.FOUNDED: _FoundedSchema(),
    events.CONFIGURED: _ConfiguredSchema(),
    events.ENTERED: _payload(
        "Entered", entries=fields.List(fields.Nested(_EntrySchema), required=True)
    ),
    events.DROPPED: _payload(
        "Dropped", player=Text(required=True), dropped=fields.Boolean(required=True)
    ),
    events.PAIRED: _payload(
        "Paired",
        id=Text(required=True),
        cut=fields.Boolean(required=True),
        pairs=fields.List(
            fields.Tuple((Text(allow_none=True), Text(allow_none=True))), required=True
        ),
        seeds=fields.Dict(Text(), count_field(1)),
    ),
    events.UNPAIRED: _payload("Unpaired", round=count_field(1, required=True)),
    events.CLOCKED: _payload("Clocked", ends=count_field(0, 2**53, required=True)),
    events.BEGAN: _payload(
        "Began", pairing=Text(required=True), match=Text(required=True), before=Text()
    ),
    events.CLOSED: _ClosedSchema(),
    events.REVISED: _payload(
        "Revised",
        pairing=Text(required=True),
        awaits=Text(),
        was=fields.Tuple(
            (choice_field(OUTCOME_KINDS), choice_field(("", "A", "B")), *[count_field()] * 3),
            required=True,
        ),
    ),
    events.VOIDED: _payload(
        "Voided",
        void=fields.Boolean(required=True),
        card=Text(2 * limits.NAME_LENGTH),
        match=Text(),
        matches=fields.List(Text()),
    ),
    events.FINISHED: _payload("Finished", finished=fields.Boolean(required=True)),
}


class SeasonChangeSchema(Schema):
    name = Text(validate=validate.Regexp(r"\s*\S", error="Must not be empty."))
    points = fields.List(
        count_field(0, limits.NUMBER),
        validate=validate.Length(1, limits.PLAYERS),
        metadata={"description": "From first place down. The last is for every lower place too."},
    )
    add = fields.List(
        Text(),
        validate=validate.Length(max=limits.SEASON_EVENTS),
        metadata={"description": "Tournaments' ids."},
    )
    remove = fields.List(
        Text(),
        validate=validate.Length(max=limits.SEASON_EVENTS),
        metadata={"description": "Tournaments' ids."},
    )
    void = fields.Boolean(metadata={"description": "False restores it."})
