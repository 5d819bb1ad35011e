"""A deck that is sent card by card."""

from marshmallow import Schema, fields, validate

from schemas import limits
from schemas.games import SPECS
from schemas.validation.fields import Text, count_field, leader_fields


class DeckCardSchema(Schema):
    name = Text(required=True)
    kind = Text()
    count = count_field(1, limits.DECK_SIZE, load_default=1)


class ListedSchema(Schema):
    game = fields.String(required=True, validate=validate.OneOf(list(SPECS)))
    cards = fields.List(
        fields.Nested(DeckCardSchema), validate=validate.Length(max=limits.DECK_SIZE)
    )

    class Meta:
        include = leader_fields(allow_none=True)
