"""The JSON API, and its OpenAPI description."""

from functools import cache
from importlib.metadata import version
from typing import Any

from flask import Flask
from flask_smorest import Api
from marshmallow import fields

from schemas.games import SPECS
from schemas.games.spec import GameSpec
from schemas.validation.actions import CardOrWord, CardRefSchema, action_schemas
from web.api import (
    cards,
    catching_up,
    corrections,
    decks,
    imports,
    invitations,
    links,
    match_links,
    matches,
    players,
    reviews,
    seasons,
    secrets,
    statistics,
    tournaments,
    variations,
)
from web.api.bodies import ActionField, ErrorSchema
from web.http.bounds import BoundedRequest

_ROUTES = (
    *(matches, reviews, variations, corrections, catching_up, links, secrets),
    *(match_links, imports, cards, decks, statistics, tournaments, seasons, invitations, players),
)

_INTRODUCTION = """\
Bodies and answers are JSON. Identify yourself with `Authorization: Bearer KEY`, using the
organiser's key, a player's or a scorer's. A browser uses its sign-in cookie instead, and can then
write only from Kifuda's own pages. Each route says who may use it.

Messages and captions follow `?lang=ja` or `?lang=en`, then `Accept-Language`. Their wording can
change, so programs should go by `code`. Reads carry an ETag, and answer 304 to a matching
`If-None-Match`. The fields `key`, `head` and `confirm` make writes safe.

A refused request stores nothing, and answers with an `Error`. These are the usual codes:

| Status | Codes |
| --- | --- |
| 400 | `bad-request` |
| 401 | `sign-in-needed`, `needs-invitation`, `wrong-key` |
| 403 | `not-your-table`, `not-your-match`, `organiser-only`, `cross-site` and others |
| 404 | `not-found`, `unknown-game`, `no-such-match`, `no-such-deck`, `no-such-link` |
| 404 | `no-such-tournament`, `no-such-pairing`, `not-entered`, `no-such-season` |
| 405 | `wrong-method` |
| 409 | `stale-head`, `key-reused`, `needs-confirming`, `card-changed`, `organisers-result` |
| 413 | `request-too-large`, `file-too-large`, `line-too-long`, `too-many-steps` |
| 413 | `too-many-notes`, `too-many-rows`, `too-many-cells` |
| 422 | `not-json`, `bad-field`, a breach's code, and every other refusal of the content |
| 429 | `too-many-wrong-keys`, and a player's `allowance.*`, with `Retry-After` |
| 500 | `fault` |
| 503 | `log-locked`, `log-restored` and `phones-off`, which are worth a retry |
| 503 | `log-read-only`, `log-unreachable`, `log-damaged`, `log-too-new` |
| 507 | `disk-full` |
"""


class _Api(Api):  # type: ignore[misc]
    ERROR_SCHEMA = ErrorSchema


def add_api(app: Flask) -> None:
    app.request_class = BoundedRequest
    _api_of(app).spec = _description(*SPECS.values())
    for routes in _ROUTES:
        app.register_blueprint(routes.blueprint)


def _api_of(app: Flask) -> _Api:
    app.config.update(
        API_TITLE="Kifuda",
        API_VERSION=version("kifuda"),
        API_SPEC_OPTIONS={"info": {"description": _INTRODUCTION}},
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX="/api",
    )
    return _Api(app)


@cache
def _description(*_games: GameSpec) -> object:
    """It takes longer to make than the rest of an application, and only the games change it."""
    api = _api_of(Flask("web"))
    api.spec.components.security_scheme("key", {"type": "http", "scheme": "bearer"})
    api.ma_plugin.converter.add_attribute_function(_describe_field)
    for routes in _ROUTES:
        api.register_blueprint(routes.blueprint)
    return api.spec


def _describe_field(converter: Any, field: fields.Field[Any], **_: object) -> dict[str, Any]:
    """What apispec cannot work out from our own fields."""
    if isinstance(field, ActionField):
        schemas = [schema for spec in SPECS.values() for schema in action_schemas(spec).values()]
        return {"anyOf": [converter.resolve_nested_schema(schema) for schema in schemas]}
    if isinstance(field, CardOrWord):
        return {"oneOf": [{"type": "string"}, converter.resolve_nested_schema(CardRefSchema)]}
    if isinstance(field, fields.Tuple):
        items = [converter.field2property(item) for item in field.tuple_fields]
        sizes = {"minItems": len(items), "maxItems": len(items)}
        return {"type": "array", **sizes} | ({"prefixItems": items} if items else {})
    return {}
