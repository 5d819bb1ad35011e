"""The games that the reducer plays. Each has a folder here, named as its `GameSpec` is.

A folder's `RULES` gives a `Game` for each version of its rules. To correct a rule, add a version:
a match is always replayed under the one that it was stored with.
"""

from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module

from replay.rules.adjustments import ADJUSTMENT_VERBS
from replay.rules.answers import ANSWER_VERBS
from replay.rules.coaching import CoachingSpec
from replay.rules.effects import SHARED_OPS
from replay.rules.game import Game
from replay.rules.gaps import GAP_VERBS
from replay.rules.turns import TURN_OPS, TURN_VERBS
from schemas.games import SPECS
from schemas.model.header import Header


def _completed(own: Game) -> Game:
    """A game with the verbs and effects that all games share added to its own."""
    verbs = {**own.verbs, **TURN_VERBS, **ANSWER_VERBS, **ADJUSTMENT_VERBS, **GAP_VERBS}
    return replace(own, verbs=verbs, ops={**SHARED_OPS, **TURN_OPS, **own.ops})


_VERSIONS: Mapping[tuple[str, str], Game] = {
    (name, version): _completed(import_module(f"{__name__}.{name}").RULES[version])
    for name, spec in SPECS.items()
    for version in spec.versions
}
# Each game under its latest rules, which new matches take.
GAMES: Mapping[str, Game] = {name: _VERSIONS[name, spec.rules] for name, spec in SPECS.items()}


def game_for(header: Header) -> Game:
    return _VERSIONS[header.game, header.rules]


def coaching_of(game: Game) -> CoachingSpec:
    """The claims and habits of a game that the engine plays."""
    found: CoachingSpec = import_module(f"{__name__}.{game.spec.name}.engine_spec").COACHING
    return found
