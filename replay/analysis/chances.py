"""How a match stood after each step, and the turns in which that changed the most."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from replay.analysis.corrections import steps_near_corrections, unlogged_steps
from replay.analysis.gaps import unseen_turns
from replay.analysis.hindsight import hands_of
from replay.engine.network import decided_chance, shipped_network
from replay.match.replayed import ReplayedMatch
from replay.rules.game import Table
from schemas.games.spec import SEATS

TURNING_POINTS = 3
_LEAST_CHANCE, _LEAST_LEAD = 0.1, 3  # A smaller swing turns nothing, however quiet the match.


class Swing(NamedTuple):
    turn: int
    step: int  # The step of that turn that did the most.
    before: float
    after: float


def chances_of(match: ReplayedMatch) -> list[float]:
    """Seat A's by the engine, at the set-up and after each step, with both hands as proved.

    While a question or a gap is open, the chance stays as it was.
    """
    hands = {seat: hands_of(match, seat) for seat in SEATS}
    tables, settled = [match.start, *(frame.table for frame in match.frames)], {}
    for number, table in enumerate(tables):
        if is_settled(table):
            settled[number] = shown = table.copy()
            for seat, side in shown.sides.items():
                side.known = tuple(table.cards.by_id[key] for key in hands[seat][number].certain)
    judged = shipped_network(match.cards.spec).chances(list(settled.values()), "A")
    found, chances = dict(zip(settled, judged, strict=True)), [0.5]
    for number, table in enumerate(tables):
        chance = decided_chance(table, "A") if table.result else found.get(number, chances[-1])
        chances.append(round(chance, 4))
    return chances[1:]


def face_up_chance(table: Table) -> float:
    """Seat A's chance by the engine, from what is face up on this table: no hand, no deck list."""
    if table.result:
        return decided_chance(table, "A")
    shown = table.copy()
    for side in shown.sides.values():
        side.known = ()
    return round(shipped_network(table.spec).chances([shown], "A")[0], 4)


def is_settled(table: Table) -> bool:
    """Whether the network can judge a table: one that was seen, of a kind that it learned from."""
    if table.result or table.question or table.in_gap or not table.active:
        return False
    return not table.fight or bool(table.game.engine_spec and table.game.engine_spec.fight_verbs)


def race_leads(match: ReplayedMatch) -> list[float]:
    """Seat A's lead in the race, for a game that the engine does not play."""
    race = match.start.game.measures.race
    tables = (match.start, *(frame.table for frame in match.frames))
    return [sum(race(table, "A").values()) - sum(race(table, "B").values()) for table in tables]


def turning_points(match: ReplayedMatch, leads: Sequence[float]) -> list[Swing]:
    """The turns over which `leads`, one for the set-up and for each step, moved the most.

    Any turn tends to help its player, so only what goes beyond this match's usual gain counts. A
    turn that was not seen in full is left out, and so is one that a correction puts in doubt.
    """
    last = len(match.frames)
    if last and match.frames[-1].step.action.verb == "concede":
        last -= 1  # A concession follows a swing; it is not one.
    starts = [min(step, last) for step, _ in match.turn_starts]
    doubted = steps_near_corrections(match) | unlogged_steps(match)
    unseen = {*unseen_turns(match), *(match.frames[n - 1].before.turn for n in doubted)} - {0}
    swings = []
    for turn, (first, final) in enumerate(pairwise([*starts, last]), 1):
        if turn not in unseen and (change := leads[final] - leads[first]):
            steps = range(first + 1, final + 1)
            is_gain = (change > 0) == (match.turn_starts[turn - 1][1].active == "A")
            if is_gain and turn < len(starts):  # Handing over may lose ground, but earns none.
                steps = steps[:-1] or steps
            _, step = max(((leads[n] - leads[n - 1]) * change, n) for n in steps)
            swings.append(Swing(turn, step, leads[first], leads[final]))

    def gain(swing: Swing) -> float:
        is_as_turn = match.turn_starts[swing.turn - 1][1].active == "A"
        return (swing.after - swing.before) * (1 if is_as_turn else -1)

    level_turns = [0.0] * (len(starts) - len(unseen) - len(swings))
    usual = max(0.0, median_low([*map(gain, swings), *level_turns])) if swings else 0.0
    least = _LEAST_CHANCE if match.start.game.engine_spec else _LEAST_LEAD
    unusual = [s for s in swings if abs(gain(s)) >= least and not 0 <= gain(s) <= usual]
    unusual.sort(key=lambda swing: -gain(swing) + usual if gain(swing) > 0 else gain(swing))
    return sorted(unusual[:TURNING_POINTS])
