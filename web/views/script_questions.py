"""The questions that a card's script may ask, for a recorder that has no server to ask them."""

from collections.abc import Iterator, Sequence

from replay.rules.game import Game
from replay.rules.picking import answer_words
from schemas.model.cards import Card
from schemas.model.effects import NESTED, Effect
from web.views.json_forms import ScriptQuestionJson


def script_questions(game: Game, card: Card) -> dict[str, list[ScriptQuestionJson]]:
    """By trigger."""
    found = {trigger: list(questions_in(game, effects)) for trigger, effects in card.script.items()}
    return {trigger: asks for trigger, asks in found.items() if asks}


def questions_in(
    game: Game, effects: Sequence[Effect], later: bool = False
) -> Iterator[ScriptQuestionJson]:
    for effect in effects:
        yield from questions_in(game, effect.then, later=True)
        words = game.ops[effect.name].words
        if words or effect.pick == "ask":
            yield {
                "words": list(answer_words(game, effect)),
                "after": {
                    w: list(questions_in(game, getattr(effect, w))) for w in words if w in NESTED
                },
                "zone": "" if words else effect.zone or game.spec.play,
                "side": effect.side,
                "to": effect.to,
                "later": later,
            }
