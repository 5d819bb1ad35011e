"""What a game's folders must supply, and that no type checker can see. A failure names the gap."""

from inspect import signature
from string import Formatter

import pytest
from msgspec.structs import fields

from replay.games import GAMES
from replay.narration.captions import phrase_code
from replay.rules.facts import Fact, Finished
from schemas.games import LEADERS
from schemas.model.effects import effect_forms
from schemas.wording.phrases import LANGUAGES, phrases

LEADER_PHRASES = (
    *("one-{}", "deck-without-{}", "game-has-no-{}", "{}-in-deck"),
    *("filter.{}", "figure.{}", "figure.{}-shares", "figure.{}-wins", "explained.{}", "column.{}"),
    *("js.{}-field", "js.pick-{}", "js.players-help-{}"),
)


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


def facts_of(game, base=Fact):
    """The shared facts and the game's own. A result has its own wording."""
    for kind in base.__subclasses__():
        homes = ("replay.rules.", f"replay.games.{game.spec.name}")
        if kind.__module__.startswith(homes) and kind is not Finished and "__slots__" in vars(kind):
            yield kind
        yield from facts_of(game, kind)


def test_every_verb_has_a_rule_that_takes_its_arguments(game):
    assert set(game.verbs) == set(game.spec.verbs)
    for name, verb in game.spec.verbs.items():
        for function in (game.verbs[name].do, game.verbs[name].check):
            signature(function).bind("the table", "the seat", *verb.params)


def test_every_effect_has_a_meaning(game):
    assert set(effect_forms(game.spec)) - set(game.ops) == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_fact_has_a_caption_that_its_fields_can_fill(game, language):
    for kind in facts_of(game):
        phrase = phrases(language)[phrase_code(game.spec, kind.__name__)]
        blanks = {name for _, name, _, _ in Formatter().parse(phrase) if name}
        assert blanks <= {field.name for field in fields(kind)}, kind


def test_every_phrase_that_shared_code_asks_for_is_worded(game):
    spec = game.spec
    own = ("title", "card-example", "card-headings", "card-lines")
    codes = [f"{spec.name}.{code}" for code in own]
    codes += [f"column.{deed}" for deed in game.deeds]
    codes += [f"word.{word}" for word in (spec.fight, *spec.options)]
    codes += [code.format(spec.leader) for code in LEADER_PHRASES if spec.leader]
    assert [code for code in codes if code not in phrases("en")] == []


def test_no_kind_in_a_deck_is_named_as_another_games_leader(game):
    assert set(game.spec.deck_kinds) & set(LEADERS) == set()
