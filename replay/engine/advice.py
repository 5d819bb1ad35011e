"""Ranks one seat's options, at a stated effort."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from replay.engine.network import CERTAIN, Network, shipped_network
from replay.engine.replies import shift_by_reply
from replay.engine.search import Node, Search, doubt_at
from replay.engine.successors import Branching, Chooser, Fork, Options
from replay.rules.game import Choice, Table
from schemas.wording.refusals import Refusal


class Effort(NamedTuple):
    tables: int  # How many the search of the turn may meet, beyond the first step.
    samples: int  # For each draw.
    replies: int = 0  # Hands with which the enemy's next turn is played out.
    tries: int = 2_000  # Actions that the search for a certain win may try.


EFFORTS: Mapping[str, Effort] = {"quick": Effort(120, 4), "full": Effort(400, 8, replies=6)}
_CONTENDERS, _CLOSE = 3, 0.06  # The ways to end a turn that are replied to, and how near the best.
_AGREED = 0.005  # An examined option that is this near the best needs no second opinion.
_TRUST = 0.5  # A few sampled replies are noisy, so they count by half.
_RECHECKS = 3  # A line's value changes as it is finished, so another may then be the best.


class Ranked(NamedTuple):
    choice: Choice | None  # None passes.
    chance: float
    node: Node  # Where it leads.


def effort_named(name: str) -> Effort:
    if name not in EFFORTS:
        raise Refusal("unknown-effort", efforts=list(EFFORTS))
    return EFFORTS[name]


def options_of(view: Table, seat: str) -> Options:
    """What is certainly open to that seat, and worth trying. An attacker is taken to be next."""
    if not view.question and not view.fight and view.turn and view.active != seat:
        return []
    if view.question and view.question.seat != seat:
        return []
    passed = bool(view.fight and view.fight.seat == seat)
    fork = Branching(view, seat, 0, 0).fork(view, passed)
    return fork.sets[0][1] if fork.chooser is Chooser.SEAT else []


def rank(
    view: Table,
    seat: str,
    options: Options,
    effort: Effort,
    seed: int = 0,
    network: Network | None = None,
    examined: Sequence[Choice | None] = (),
) -> list[Ranked]:
    """Best first. An option to be `examined` is searched as well as the best, however it looks."""
    branching = Branching(view, seat, effort.samples, seed)
    network = network or shipped_network(view.spec)
    search = Search(view, branching, network, Fork(Chooser.SEAT, [(1, options)]))
    search.deepen(search.root, effort.tables)
    for branch in (each for each in search.root.branches if each.choice in examined):
        search.deepen(branch.node, effort.tables // 2)
        for _ in range(_RECHECKS):
            search.finish(branch.node)
            search.finish(search.root)
    ranked = [Ranked(each.choice, each.node.chance, each.node) for each in search.root.branches]
    ranked.sort(key=lambda each: -each.chance)
    if not (effort.replies and view.turn and ranked) or ranked[0].chance >= CERTAIN:
        return ranked
    if any(each.choice in examined and each.chance > ranked[0].chance - _AGREED for each in ranked):
        return ranked
    shift = partial(shift_by_reply, seat=seat, hands=effort.replies, network=network)
    return _after_replies(ranked, examined, shift)


def _after_replies(
    ranked: Sequence[Ranked], examined: Options, shift: Callable[[Table], float]
) -> list[Ranked]:
    """An option that is not replied to moves as the worst of those that are, so it passes none."""
    ends = [each.node.last() for each in ranked]
    near = ranked[0].chance - _CLOSE * doubt_at(ranked[0].chance)
    close = [end for each, end in zip(ranked, ends, strict=True) if each.chance >= near]
    contenders = [end for end in dict.fromkeys(close) if end.is_done][:_CONTENDERS]
    contenders += [end for each, end in zip(ranked, ends, strict=True) if each.choice in examined]
    if len(set(contenders)) < 2:
        return list(ranked)
    shifts = {end: _TRUST * shift(end.table) for end in contenders}
    least = min(shifts.values())
    shifted = [
        each._replace(chance=min(max(each.chance + shifts.get(end, least), 0), CERTAIN))
        for each, end in zip(ranked, ends, strict=True)
    ]
    return sorted(shifted, key=lambda each: -each.chance)


def standing(view: Table, seat: str, effort: Effort, seed: int) -> float:
    """That seat's chance, where the next move is the enemy's or luck's."""
    network = shipped_network(view.spec)
    if not (view.question or view.fight):
        return network.chances([view], seat)[0]
    branching = Branching(view, seat, effort.samples, seed)
    search = Search(view, branching, network, branching.fork(view, False))
    search.deepen(search.root, effort.tables)
    return search.root.chance
