"""What the API's routes have in common: how bodies are read, keys, heads and errors."""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from http import HTTPStatus
from inspect import getdoc
from typing import Any, NoReturn, TypeVar

import flask_smorest
from flask import Request as HttpRequest
from flask import request
from marshmallow import Schema, ValidationError, fields, validate
from webargs.flaskparser import FlaskParser

from recorder.storage.consent import Consent
from recorder.storage.events import Request, Stored
from schemas import limits
from schemas.validation.fields import Text, count_field, refusal_of
from web.http import cookies
from web.http.bounds import read_json
from web.http.readers import author
from web.http.rights import RIGHT_OF

Answer = tuple[dict[str, object], int]  # A write's JSON, and its status.
_Route = TypeVar("_Route", bound=Callable[..., Any])
_WRITE_ERRORS = (401, 403, 404, 409, 413, 422, 429, 503, 507)
_WHO = {  # The holders of each right, as the OpenAPI document names them.
    "enter": "anyone",
    "watch": "anyone, though a members' site needs a key unless the match is shared",
    "read": "anyone, though a members' site needs a key",
    "record": "the organiser, or a player or scorer of this match or pairing",
    "annotate": "the organiser, a scorer of this match, or any player",
    "vouch": "the organiser, or one of this match's players",
    "start": "the organiser, or any player",
    "own": "a player",
    "organise": "the organiser",
}


class ActionField(fields.Dict):
    """A structured action. Which schema checks it depends on the match's game and on its verb."""


class ProblemSchema(Schema):
    line = fields.Int(allow_none=True)
    code = fields.String()
    message = fields.String()


class ErrorSchema(Schema):
    code = fields.String(required=True)
    message = fields.String(required=True)
    problems = fields.List(fields.Nested(ProblemSchema))
    retry = fields.Boolean(
        metadata={
            "description": "The content has not been judged, so the same request may succeed"
            " later, after any `Retry-After`."
        }
    )
    breaches = fields.List(
        fields.Nested(ProblemSchema),
        metadata={"description": "Present when the line can be stored with a closing `!`."},
    )
    confirm = fields.String(metadata={"description": "Send it back to accept the problems."})
    signed_out = fields.Boolean(metadata={"description": "This browser's keys have all stopped."})
    match = fields.String(
        metadata={
            "description": "With `who-won-logged`, or a report that contradicts a logged match:"
            " which match."
        }
    )
    choices = fields.List(
        fields.String(),
        metadata={"description": "With `who-won-logged`: who may have won that match."},
    )


class NothingSchema(Schema):
    """A body that needs no field. `key` and `confirm` are accepted, as with every write."""

    key = Text()
    confirm = Text()


class KeyedSchema(Schema):
    key = fields.String(
        required=True,
        validate=validate.Length(1, limits.KEY_LENGTH),
        metadata={
            "description": "A string that you invent for this request, and use nowhere else in"
            " the log. It is not the access key. Sending the same route, key and"
            " body again stores nothing, and gives the first answer with 200."
            " `head` can differ in a retry."
        },
    )
    confirm = Text(
        metadata={
            "description": "A write that would overwrite something stores nothing, and answers"
            " 409 `needs-confirming` with the consequences in `problems`, and a"
            " `confirm`. Send that back here to go ahead."
        }
    )


class VoidSchema(KeyedSchema):
    void = fields.Boolean(load_default=True, metadata={"description": "False restores it."})


class AtHeadSchema(KeyedSchema):
    head = count_field(
        required=True,
        metadata={
            "description": "The match's event count when you last read or wrote it. If the match"
            " has moved on, the write is refused with 409 `stale-head`. A note is"
            " taken all the same, and confirming or voiding is stale only after a"
            " change to the play."
        },
    )


class HeadSchema(Schema):
    head = fields.Int(
        required=True,
        metadata={
            "description": "The event count after this write. A line can store several events."
        },
    )


class CreatedSchema(HeadSchema):
    id = fields.String(required=True)


class _Parser(FlaskParser):
    def _raw_load_json(self, req: HttpRequest) -> Any:
        """Whatever the Content-Type: scripts often leave it out."""
        return read_json(req.get_data())

    def handle_error(self, error: ValidationError, *_: Any, **__: Any) -> NoReturn:
        messages = error.messages
        raise refusal_of(messages.get("json") if isinstance(messages, dict) else messages)


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = _Parser()

    def write(
        self,
        rule: str,
        body: type[Schema],
        answer: type[Schema] = HeadSchema,
    ) -> Callable[[_Route], _Route]:
        """A POST that checks its body, and answers 201, or 200 to a retry."""

        def decorate(route: _Route) -> _Route:
            view = self.response(201, answer)(_with_request(route))
            view = self.alt_response(200, schema=answer, description="A retry", success=True)(view)
            view = self.doc(responses=_errors(_WRITE_ERRORS), security=[{"key": []}])(view)
            view = self.arguments(body())(view)
            self.post(rule)(self._described(view))
            return route

        return decorate

    def check(
        self,
        rule: str,
        body: type[Schema],
        answer: type[Schema],
    ) -> Callable[[_Route], _Route]:
        """A POST that stores nothing, so needs no `key`."""

        def decorate(route: _Route) -> _Route:
            view = self.response(200, answer)(_with_request(route))
            view = self.doc(responses=_errors(_WRITE_ERRORS))(view)
            view = self.arguments(body())(view)
            self.post(rule)(self._described(view))
            return route

        return decorate

    def read(
        self,
        rule: str,
        answer: type[Schema],
        query: Sequence[str] = (),
        pending: type[Schema] | None = None,
    ) -> Callable[[_Route], _Route]:
        """A GET whose answer is documented by `answer`, and already JSON.

        `query` names the parameters that it reads, and may refuse. One that may not be
        ready answers 202 with `pending`, or 409 or 503.
        """

        errors = [401, 403, 404, 429]
        if query:
            errors.append(422)
        if pending:
            errors += [409, 503]

        def decorate(route: _Route) -> _Route:
            view = self.alt_response(200, schema=answer, description="OK", success=True)(route)
            view = self.doc(responses=_errors(errors))(view)
            if pending:
                view = self.alt_response(202, schema=pending, success=True)(view)
            if query:
                named = [{"name": n, "in": "query", "schema": {"type": "string"}} for n in query]
                view = self.doc(parameters=named)(view)
            self.get(rule)(self._described(view))
            return route

        return decorate

    def _described(self, view: Callable[..., object]) -> Callable[..., object]:
        """Describe a route by the body of its docstring, and by who has the right to use it."""
        _, _, details = (getdoc(view) or "").partition("\n\n")
        if right := RIGHT_OF.get(f"{self.name}.{view.__name__}"):
            details = f"{details}\n\nWho may use it: {_WHO[right.name]}.".lstrip()
        described: Callable[..., object] = self.doc(description=details)(view)
        return described


def _errors(statuses: Sequence[int]) -> dict[int, object]:
    """A route's errors, as OpenAPI describes them."""
    return {
        status: {
            "description": HTTPStatus(status).phrase,
            "content": {"application/json": {"schema": ErrorSchema}},
        }
        for status in statuses
    }


def _with_request(route: Callable[..., object]) -> Callable[..., object]:
    """A POST's route takes a `Request`, and then the address's parts and the body's fields."""

    @wraps(route)
    def view(body: Mapping[str, Any], **address: object) -> object:
        asked, given = request_in(request.path, body, author(), cookies.device())
        return route(asked, **address, **given)

    return view


def request_in(
    path: str, body: Mapping[str, Any], writer: str, device: str
) -> tuple[Request, dict[str, Any]]:
    """Split a body into its `Request` and the route's own arguments."""
    given = {k: value for k, value in body.items() if k not in ("key", "head", "confirm")}
    content = [path, given]  # A retry is the same route and body, whatever its head.
    consent = Consent(body.get("confirm", ""))
    asked = Request(
        token=body.get("key", ""),
        content=content,
        head=body.get("head"),
        author=writer,
        consent=consent,
        device=device,
    )
    return asked, given


def includes(part: str) -> bool:
    """Whether the address asks for an optional part of the answer, as `?include=PART`."""
    return part in request.args.getlist("include")


def answer(stored: Stored, **more: object) -> Answer:
    return {**more, "head": stored.head}, 200 if stored.repeated else 201
