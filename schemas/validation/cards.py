"""Checks a card that a user supplies, whether from a sheet, a form or a file."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from marshmallow import Schema, fields, validate

from schemas import limits
from schemas.games.spec import UNSEEN, GameSpec
from schemas.model.cards import Card, card_from
from schemas.text.spelling import fold
from schemas.text.typed import excerpt
from schemas.validation.fields import Text, choice_field, count_field, load
from schemas.validation.scripts import check_effects
from schemas.wording.messages import term
from schemas.wording.refusals import Refusal


def _check_name(name: str) -> None:
    if fold(name) in ("", UNSEEN):
        raise Refusal("card-needs-name")


def _script_check(spec: GameSpec, kind: str, when: str) -> Callable[[object], None]:
    in_play = kind == spec.fighter and when not in spec.pile_triggers
    return lambda script: check_effects(spec, script, in_play=in_play)


@cache
def card_schema(spec: GameSpec, kind_name: str) -> Schema:
    kind = spec.kinds[kind_name]
    number = validate.Range(0, limits.NUMBER)
    by_hand: dict[str, fields.Field[Any]] = {
        "when": choice_field(kind.triggers, required=True),
        "effect": count_field(1, limits.SCRIPT_EFFECTS, required=True),
        "turn": count_field(0, limits.STEPS, required=True),
        "uses": count_field(0, limits.STEPS, required=True),
    }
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
            "no_effect": fields.Boolean(truthy={True}, falsy={False}),
            "by_hand": fields.List(fields.Nested(Schema.from_dict(by_hand))),
            **{
                when: fields.Raw(validate=_script_check(spec, kind_name, when))
                for when in kind.triggers
            },
        },
        name=f"{spec.name.title()}{kind_name.title()}Card",
    )()


def load_card(spec: GameSpec, written: Mapping[str, Any]) -> Card:
    """The card that `written` defines, in its one canonical form."""
    kind = written.get("kind", spec.fighter)
    if not isinstance(kind, str) or kind not in spec.kinds:
        raise Refusal("unknown-kind", name=excerpt(str(kind)), kinds=[*map(term, spec.kinds)])
    card = load(card_schema(spec, kind), {**written, "kind": kind})
    card["keywords"] = [k for k in spec.kinds[kind].keywords if k in card.get("keywords", ())]
    card["name"] = card["name"].strip()
    for mark in card.get("by_hand", ()):
        if mark["effect"] > len(card.get(mark["when"], ())):
            raise Refusal("by-hand-without-effect", when=mark["when"], effect=mark["effect"])
    if any(card.get(when) for when in spec.kinds[kind].triggers):
        card["no_effect"] = False  # An effect that someone has entered settles the matter.
    stats = spec.kinds[kind].stats
    return card_from(spec, {key: value for key, value in card.items() if value or key in stats})
