"""Looks past the end of a turn, by playing the enemy's next one with hands that it may hold."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import fmean

from replay.engine.network import Network
from replay.engine.search import Search
from replay.engine.successors import Branching
from replay.engine.unseen import seen_from
from replay.rules.game import Table
from replay.rules.position_key import position_key
from schemas.games.spec import OTHER

_SAMPLES = 2  # For the enemy's own draws.


@dataclass(frozen=True)
class _Handover:
    """The table as the enemy is given it. The steps of one turn lead to the same few."""

    position_key: Hashable
    table: Table = field(compare=False)


def shift_by_reply(table: Table, seat: str, hands: int, network: Network) -> float:
    """How much better that seat stands after the enemy's reply than the network expected.

    Before and after are judged with the same sampled hand, so that hand's own worth drops out.
    """
    if table.result or table.active == seat or table.fight or table.question:
        return 0
    handed = seen_from(table, OTHER[seat])
    handed.sides[seat].listed = None  # The enemy has not seen it.
    return _shift(_Handover(position_key(handed), handed), hands, network)


@lru_cache(maxsize=64)
def _shift(handover: _Handover, hands: int, network: Network) -> float:
    table, enemy = handover.table, handover.table.active
    branching, side = Branching(table, enemy, _SAMPLES, seed=table.turn), table.sides[enemy]
    orders = branching.unseen.hands(table, enemy, hands)
    views = [seen_from(table, enemy, (*side.known, *order)[: side.hand]) for order in orders]

    def replied(view: Table) -> float:
        search = Search(view, branching, network, branching.fork(view, False))
        search.finish(search.root)
        return search.root.chance

    return fmean(network.chances(views, enemy)) - fmean(map(replied, views))
