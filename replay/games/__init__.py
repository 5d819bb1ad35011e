"""The games that the reducer plays: each one's own rules, joined to those that all games share."""

from collections.abc import Mapping
from dataclasses import replace

from replay.games import kds, umi
from replay.rules.adjustments import adjustment_rules
from replay.rules.answers import answer_rules
from replay.rules.effects import SHARED_OPS
from replay.rules.game import Game
from replay.rules.turns import TURN_OPS, TURN_VERBS


def _completed(own: Game) -> Game:
    game = replace(own, ops={**SHARED_OPS, **TURN_OPS, **own.ops})
    shared = {**TURN_VERBS, **answer_rules(game), **adjustment_rules(game)}
    return replace(game, verbs={**own.verbs, **shared})


GAMES: Mapping[str, Game] = {game.shape.name: _completed(game) for game in (kds.GAME, umi.GAME)}
