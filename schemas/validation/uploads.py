"""A file that is sent as text, or as its bytes."""

from base64 import b64decode
from collections.abc import Mapping
from typing import Any, TypedDict

from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from schemas import limits
from schemas.validation.fields import Text
from schemas.wording.refusals import Refusal


def long_text(**kwargs: Any) -> Text:
    return Text(limits.REQUEST_BYTES, **kwargs)


class UploadSchema(Schema):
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
