"""A line that is tried from a step of a match, as it is sent."""

from collections.abc import Mapping
from typing import Any

from marshmallow import Schema, fields, pre_load

from schemas import limits
from schemas.validation.fields import Text, count_field
from schemas.wording.refusals import Refusal


class TriedSchema(Schema):
    step = count_field(required=True, metadata={"description": "It follows this. 0 is the set-up."})
    lines = fields.List(Text(limits.LINE_LENGTH), load_default=())

    @pre_load
    def _not_too_many(self, given: Any, **_: object) -> Any:
        lines = given.get("lines") if isinstance(given, Mapping) else None
        if isinstance(lines, list) and len(lines) > limits.TRIED_STEPS:
            raise Refusal("tried-too-far", limit=limits.TRIED_STEPS)
        return given
