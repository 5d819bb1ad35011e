"""The KDS Card Game: a race to graduate from driving school. docs/kds.md has our rulings."""

from replay.games.kds import battles, lessons, playing
from replay.games.kds.app_codes.reading import read_replay_code
from replay.games.kds.bot import KdsBot
from replay.games.kds.deck_rules import check_deck
from replay.games.kds.engine_spec import ENGINE_SPEC
from replay.rules.facts import fight_won
from replay.rules.game import Game, Measures
from schemas.games.kds import SPEC

_FIRST = Game(
    SPEC,
    verbs={**playing.VERBS, **lessons.VERBS, **battles.VERBS},
    ops=lessons.OPS,
    begin_turn=playing.draw_for_turn,
    check_deck=check_deck,
    gauges=lambda table, seat: table.sides[seat].tracks,
    bot=KdsBot(),
    measures=Measures(race=lambda table, seat: table.sides[seat].tracks, has_win_chance=True),
    engine_spec=ENGINE_SPEC,
    deeds={"lessons": lessons.lesson_given, "fights_won": fight_won},
    on_defeat="on_leave",
    on_effect_leave="on_leave",
    on_effect_entry="on_entry",
    protects=playing.protects,
    read_replay_code=read_replay_code,
)


RULES = {"1": _FIRST}
