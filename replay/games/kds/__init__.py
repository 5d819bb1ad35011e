"""The KDS Card Game: a race to graduate from driving school. docs/kds.md has our rulings."""

from replay.games.kds import battles, lessons, playing
from replay.games.kds.appraisal import APPRAISAL
from replay.games.kds.bot import KdsBot
from replay.games.kds.decks import check_deck
from replay.games.kds.measures import MEASURES
from replay.rules.deeds import fight_won
from replay.rules.game import Game
from schemas.games.kds import SHAPE

_FIRST = Game(
    SHAPE,
    verbs={**playing.VERBS, **lessons.VERBS, **battles.VERBS},
    ops=lessons.OPS,
    begin_turn=playing.draw_for_turn,
    check_deck=check_deck,
    gauges=lambda table, seat: table.sides[seat].tracks,
    bot=KdsBot(),
    measures=MEASURES,
    appraisal=APPRAISAL,
    deeds={"lessons": lessons.lesson_given, "fights_won": fight_won},
    on_defeat="on_leave",
    on_effect_leave="on_leave",
    on_effect_entry="on_entry",
    protects=playing.protects,
)


RULES = {"1": _FIRST}
