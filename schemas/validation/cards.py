"""Checks a card that a user supplies, whether from a sheet, a form or a file."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from marshmallow import Schema, fields, validate

from schemas import limits
from schemas.games.shape import UNSEEN, Shape
from schemas.model.cards import Card, card_from
from schemas.text.spelling import fold
from schemas.text.typed import excerpt
from schemas.validation.fields import Text, choice_field, load
from schemas.validation.scripts import check_effects
from schemas.wording.messages import term
from schemas.wording.refusals import Refusal


def _check_name(name: str) -> None:
    if fold(name) in ("", UNSEEN):
        raise Refusal("card-needs-name")


def _script_check(shape: Shape, kind: str, when: str) -> Callable[[object], None]:
    in_play = kind == shape.fighter and when not in shape.pile_triggers
    return lambda script: check_effects(shape, script, in_play=in_play)


@cache
def card_schema(shape: Shape, kind_name: str) -> Schema:
    kind = shape.kinds[kind_name]
    number = validate.Range(0, limits.NUMBER)
    return Schema.from_dict(
        {
            "name": Text(required=True, validate=_check_name),
            "kind": fields.String(required=True, validate=validate.Equal(kind_name)),
            **{
                stat: fields.Int(strict=True, required=True, validate=number) for stat in kind.stats
            },
            "keywords": fields.List(choice_field(kind.keywords)),
            "reading": Text(),
            "set": Text(),
            "number": Text(),
            "aliases": fields.List(Text(validate=_check_name), validate=validate.Length(max=20)),
            "text": Text(limits.NOTE_LENGTH),
            "text_en": Text(limits.NOTE_LENGTH),
            "invented": fields.Boolean(truthy={True}, falsy={False}),
            **{
                when: fields.Raw(validate=_script_check(shape, kind_name, when))
                for when in kind.triggers
            },
        },
        name=f"{shape.name.title()}{kind_name.title()}Card",
    )()


def load_card(shape: Shape, written: Mapping[str, Any]) -> Card:
    """The card that `written` defines, in its one canonical form."""
    kind = written.get("kind", shape.fighter)
    if not isinstance(kind, str) or kind not in shape.kinds:
        raise Refusal("unknown-kind", name=excerpt(str(kind)), kinds=[*map(term, shape.kinds)])
    card = load(card_schema(shape, kind), {**written, "kind": kind})
    card["keywords"] = [k for k in shape.kinds[kind].keywords if k in card.get("keywords", ())]
    card["name"] = card["name"].strip()
    stats = shape.kinds[kind].stats
    return card_from(shape, {key: value for key, value in card.items() if value or key in stats})
