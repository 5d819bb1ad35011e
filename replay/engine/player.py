"""The engine in a bot's seat."""

from collections.abc import Sequence
from random import Random

from replay.engine.advice import Effort, Ranked, rank
from replay.engine.network import Network, engine_spec_of
from replay.engine.search import doubt_at
from replay.engine.successors import Options
from replay.rules.game import Choice, LawfulAction, Table

# The chance that a player gives up, in an even match, rather than let a whole turn go by.
_IMPATIENCE, _IMPATIENCE_PER_TURN = 0.02, 0.004


class EnginePlayer:
    is_impatient = True  # Whether it would rather act than let a whole turn go by.

    def __init__(self, effort: Effort, network: Network | None = None) -> None:
        self.effort, self.network = effort, network

    def act(
        self, table: Table, seat: str, choices: Sequence[LawfulAction], random: Random
    ) -> LawfulAction | None:
        offered = [Choice(seat, each.action.verb, each.values) for each in choices]
        chosen = self.choose(table, seat, _worthwhile(table, seat, offered), random)
        return choices[offered.index(chosen)] if chosen else None

    def choose(self, table: Table, seat: str, options: Options, random: Random) -> Choice | None:
        """Pick one of the options that are worth trying. None passes."""
        if len(options) < 2:
            return options[0] if options else None
        ranked = rank(table, seat, options, self.effort, random.getrandbits(32), self.network)
        if ranked and self.is_impatient:
            ranked = list(_pressing_on(table, ranked))
        return self.pick(ranked, random).choice if ranked else None

    def pick(self, ranked: Sequence[Ranked], random: Random) -> Ranked:
        return ranked[0]


def _pressing_on(table: Table, ranked: Sequence[Ranked]) -> Sequence[Ranked]:
    """Leave an idle turn out of the options, unless waiting is clearly better.

    Against an enemy who waits too, an idle turn leads back to the same table, and so to the same
    chance. No evaluator can then tell waiting from acting, and two players could wait for ever.
    """
    best, *others = ranked
    is_idle = best.choice and best.choice.verb == "end" and not table.sides[table.active].tally
    if not (is_idle and others and "stalemate" in table.game.verbs):
        return ranked
    margin = (_IMPATIENCE + _IMPATIENCE_PER_TURN * table.turn) * doubt_at(best.chance)
    if best.chance - others[0].chance > margin:
        return ranked
    return others


def _worthwhile(table: Table, seat: str, offered: Sequence[Choice]) -> Options:
    if table.question:
        return offered
    engine_spec = engine_spec_of(table.game)
    verbs = engine_spec.turn_verbs if table.turn else engine_spec.set_up_verbs
    verbs = ("resolve", *engine_spec.fight_verbs) if table.fight else verbs
    may_pass = not table.turn or seat != table.active
    options = [
        choice
        for verb in verbs
        for choice in offered
        if choice.verb == verb
        and choice.values != (None,)
        and engine_spec.is_worth_trying(table, choice)
    ]
    return [None, *options] if may_pass else [*options]
