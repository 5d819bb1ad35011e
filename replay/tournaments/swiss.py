"""Swiss pairing, as one maximum-weight matching."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from random import Random

from replay.tournaments.state import Pair

_LOT = 1000  # The range of the random part of a weight.


def suggested_rounds(players: int) -> int:
    """The fewest rounds after which at most one player can have won every round."""
    return max(players - 1, 1).bit_length()


def pair_swiss(points: Mapping[str, int], earlier: Sequence[Pair], random: Random) -> list[Pair]:
    """Pair a Swiss round, with the top table first and any bye last.

    `points` has the active players, best first. Each aim outweighs all of those after it: no second
    bye while someone has had none; the fewest rematches; the bye to the lowest player; the least
    sum of squared gaps in points; chance.
    """
    import rustworkx  # It brings numpy, which nothing else should wait for.

    players, count = list(points), len(points)
    met = Counter(frozenset(pair) for pair in earlier)
    per_gap = _LOT * count
    per_place = per_gap * count * (1 + max(points.values()) - min(points.values())) ** 2
    per_rematch = per_place * (count + 1)
    per_bye = per_rematch * (len(earlier) + 2)

    def costs() -> Iterator[tuple[int, int, int]]:
        for (i, a), (j, b) in combinations(enumerate(players), 2):
            gap = (points[a] - points[b]) ** 2
            rematches = met.get(frozenset((a, b)), 0)
            yield i, j, per_rematch * rematches + per_gap * gap + int(_LOT * random.random())
        for place, player in enumerate(players if count % 2 else ()):
            yield (
                place,
                count,
                per_bye * met[frozenset((player, None))] + per_place * (count - place),
            )

    edges = list(costs())
    dearest = max((cost for _, _, cost in edges), default=0)
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(range(count + count % 2))
    graph.add_edges_from([(i, j, dearest + 1 - cost) for i, j, cost in edges])
    matched = sorted(map(sorted, rustworkx.max_weight_matching(graph, True, weight_fn=int)))
    pairs: list[Pair] = [(players[i], players[j]) for i, j in matched if j < count]
    return pairs + [(players[i], None) for i, j in matched if j == count]
