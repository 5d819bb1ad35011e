"""A marshmallow schema for each verb of each game, made from the verb's parameters."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from schemas import limits
from schemas.games.spec import GameSpec, Param, Slot
from schemas.model.actions import Action, action_from
from schemas.text.spelling import in_each_language, suggestion
from schemas.text.typed import excerpt
from schemas.validation.fields import Text, choice_field, count_field, load, seat_field
from schemas.wording.messages import term
from schemas.wording.refusals import Refusal


class CardRefSchema(Schema):
    name = Text(required=True)
    kind = Text()
    seat = seat_field()
    nth = count_field(1, limits.NUMBER)
    by = count_field(1)


class CardOrWord(fields.Field[Any]):
    """A card as an object or a bare name, or one of the words that may stand in its place."""

    def __init__(self, words: tuple[str, ...] = ()) -> None:
        super().__init__()
        self.words = words
        self._card = CardRefSchema()

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        if not isinstance(value, str | dict):
            raise ValidationError("Not a card or a word.")
        if value in self.words:
            return value
        return self._card.load({"name": value} if isinstance(value, str) else value)


def _field(param: Param) -> fields.Field[Any]:
    if param.slot is Slot.NUMBER:
        return count_field(-limits.NUMBER, limits.NUMBER)
    if param.slot is Slot.WORD:
        return choice_field(param.words)
    if param.slot is Slot.CARD_LIST:
        return fields.List(CardOrWord(), validate=validate.Length(1, limits.DECK_SIZE))
    return CardOrWord(tuple(param.words))


@cache
def action_schemas(spec: GameSpec) -> Mapping[str, Schema]:
    return {
        verb.name: Schema.from_dict(
            {
                "seat": seat_field(required=True),
                "verb": choice_field([verb.name], required=True),
                "args": fields.Tuple([_field(p) for p in verb.params], required=bool(verb.params)),
            },
            name=f"{spec.name.title()}{verb.name.title()}Action",
        )()
        for verb in spec.verbs.values()
    }


def unknown_verb(spec: GameSpec, verb: str) -> Refusal:
    hint = suggestion(verb, spec.verb_by_spelling)
    verbs = in_each_language(spec.verb_spellings)
    return Refusal("unknown-verb", verb=excerpt(verb), hint=hint, verbs=verbs)


def load_action(spec: GameSpec, written: Mapping[str, Any]) -> Action:
    verb = str(written.get("verb", ""))
    if verb not in spec.verbs:
        raise unknown_verb(spec, verb)
    action = action_from(load(action_schemas(spec)[verb], written))
    for ref in action.cards:
        if ref.kind and ref.kind not in spec.kinds:
            raise Refusal("unknown-kind", name=excerpt(ref.kind), kinds=[*map(term, spec.kinds)])
    return action
