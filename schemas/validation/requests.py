"""Request bodies that several routes share: an uploaded file, a deck and a variation."""

from base64 import b64decode
from collections.abc import Mapping
from typing import Any, TypedDict

from marshmallow import Schema, ValidationError, fields, pre_load, validate, validates_schema

from schemas import limits
from schemas.games import SPECS
from schemas.validation.fields import Text, count_field, leader_fields
from schemas.wording.refusals import Refusal


def long_text(**kwargs: Any) -> Text:
    return Text(limits.REQUEST_BYTES, **kwargs)


class UploadSchema(Schema):
    """A file that is sent as text, or as its bytes."""

    text = long_text(metadata={"description": "Typed or pasted."})
    file = fields.String(metadata={"description": "A file's bytes, in Base64."})

    @validates_schema
    def _one_of_two(self, body: Mapping[str, object], **_: object) -> None:
        if ("text" in body) == ("file" in body):
            raise ValidationError("Give either text or file.")


def columns_field() -> fields.Dict:
    about = "For each heading that Kifuda does not know, its column. An empty one leaves it out."
    most = validate.Length(max=limits.PROBLEMS)
    return fields.Dict(
        Text(limits.NOTE_LENGTH), Text(), validate=most, metadata={"description": about}
    )


class TableSchema(UploadSchema):
    columns = columns_field()


class PlayersSchema(TableSchema):
    leave_out = fields.List(
        Text(),
        validate=validate.Length(max=limits.PLAYERS),
        metadata={"description": "Lines of the list that are not players, as they were read."},
    )


class Upload(TypedDict, total=False):
    text: str
    file: str
    columns: dict[str, str]
    leave_out: list[str]


def uploaded(upload: Mapping[str, Any]) -> bytes | str:
    try:
        return str(upload["text"]) if "text" in upload else b64decode(upload["file"], validate=True)
    except ValueError:
        raise Refusal("bad-field", field="file", detail="Not Base64.") from None


class DeckCardSchema(Schema):
    name = Text(required=True)
    kind = Text()
    count = count_field(1, limits.DECK_SIZE, load_default=1)


class ListedSchema(Schema):
    """A deck that is sent card by card."""

    game = fields.String(required=True, validate=validate.OneOf(list(SPECS)))
    cards = fields.List(
        fields.Nested(DeckCardSchema), validate=validate.Length(max=limits.DECK_SIZE)
    )

    class Meta:
        include = leader_fields(allow_none=True)


class TriedSchema(Schema):
    """A variation's lines, and the step of the match that they follow."""

    step = count_field(required=True, metadata={"description": "It follows this. 0 is the set-up."})
    lines = fields.List(Text(limits.LINE_LENGTH), load_default=())

    @pre_load
    def _not_too_many(self, given: Any, **_: object) -> Any:
        lines = given.get("lines") if isinstance(given, Mapping) else None
        if isinstance(lines, list) and len(lines) > limits.TRIED_STEPS:
            raise Refusal("tried-too-far", limit=limits.TRIED_STEPS)
        return given
