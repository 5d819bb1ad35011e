"""marshmallow fields that the schemas share, and its errors as refusals."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from schemas import limits
from schemas.games import LEADERS
from schemas.games.spec import SEATS
from schemas.text.typed import checked, excerpt
from schemas.wording.messages import say
from schemas.wording.refusals import Problem, Refusal


class Text(fields.String):
    """A user's text, bounded and sure to survive being stored."""

    def __init__(self, limit: int = limits.NAME_LENGTH, **kwargs: Any) -> None:
        super().__init__(metadata={"maxLength": limit, **kwargs.pop("metadata", {})}, **kwargs)
        self.limit = limit

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        return checked(super()._deserialize(value, attr, data, **kwargs), self.limit)


class VideoTime(fields.Float):
    """A time in a video, in seconds. It must be a JSON number."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(validate=validate.Range(0, limits.VIDEO_SECONDS), **kwargs)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> float:
        if isinstance(value, str):
            raise self.make_error("invalid")
        return super()._deserialize(value, attr, data, **kwargs)


def choice_field(choices: Iterable[str], **kwargs: Any) -> fields.String:
    return fields.String(validate=validate.OneOf(list(choices)), **kwargs)


def seat_field(**kwargs: Any) -> fields.String:
    return choice_field(SEATS, **kwargs)


def leader_fields(**kwargs: Any) -> dict[str, fields.Field[Any]]:
    return {kind: Text(**kwargs) for kind in LEADERS}


def count_field(least: int = 0, most: int = 2**31, **kwargs: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=validate.Range(least, most), **kwargs)


def load(schema: Schema, given: Any) -> dict[str, Any]:
    try:
        return dict(schema.load(given))
    except ValidationError as error:
        raise refusal_of(error.messages) from None


def refusal_of(messages: object) -> Refusal:
    return Refusal.of(_problems(messages, ""))


def _problems(messages: object, path: str) -> Iterator[Problem]:
    if isinstance(messages, Mapping):
        for key, inner in messages.items():
            yield from _problems(inner, path if key == "_schema" else f"{path}.{key}".lstrip("."))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _problems(inner, path)
    else:
        yield Problem(say("bad-field", field=excerpt(path) or "–", detail=str(messages)))
