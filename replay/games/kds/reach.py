"""Tells the turns in which KDS cannot be won, so that no time goes on searching them for a win."""

from collections.abc import Sized

from replay.games.kds.lessons import lesson_power, to_go
from replay.games.traits import effects_of, shrinks_enemy_deck, with_odds
from replay.rules.game import Table
from schemas.games.spec import OTHER
from schemas.model.effects import Effect

_FILL_NO_BOX = ("draw", "bury", "boost")


def may_win_now(table: Table) -> bool:
    """Whether the seat on turn might win in this turn, with the cards that are known."""
    side = table.sides[table.active]
    if not table.sides[OTHER[table.active]].deck:
        return True
    may_play = "plays" not in side.tally and "actions" not in side.tally
    waiting = [task for task in (table.question, *table.queue, *table.booked) if task]
    effects = [effect for effect, _ in with_odds(task.effect for task in waiting)]
    effects += effects_of([p.card for p in side.play], "on_lesson", "on_turn_end", "ability")
    effects += effects_of([piece.card for piece in table.pieces], "on_leave")
    if side.leader and "tantou" not in side.tally:
        effects += effects_of([side.leader], "in_turn")
    held = [card for card in side.known if card.kind != "instructor" or may_play]
    if any(effect.to in ("hand", "field") for effect in effects + effects_of(held)):
        held = [*side.known, *filter(None, side.pile)]
    effects += effects_of(held)
    if any(map(shrinks_enemy_deck, effects)):
        return True
    entries = may_play + sum(_how_many(effect, held) for effect in effects if effect.to == "field")
    newcomers = sorted((card.stats.get("lesson", 0) for card in held), reverse=True)[:entries]
    teachers = [piece for piece in side.play if not piece.acted]
    teachers += [task.piece for task in waiting if task.piece and task.effect.name == "give lesson"]
    lessons = [lesson_power(table, table.piece(each.identity) or each) for each in teachers]
    lessons += [max(power + side.tally.get("lesson", 0), 0) for power in newcomers]
    extra = sum(
        max(effect.by, 0) * _how_many(effect, lessons)
        for effect in effects
        if effect.name not in _FILL_NO_BOX
    )
    return sum(lessons) + extra >= sum(to_go(side))


def _how_many(effect: Effect, among: Sized) -> int:
    return len(among) if effect.name == "team_lesson" or effect.pick == "all" else 1
