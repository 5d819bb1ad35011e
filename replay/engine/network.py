"""The learned evaluator: from a table's features to the chance of the seat on turn."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, TypeAlias

from replay.rules.game import EngineSpec, Game, Table
from schemas.games.spec import GameSpec
from schemas.model.weights import shipped_layers
from schemas.wording.refusals import Refusal

# numpy is imported where it is used: it takes a tenth of a second, which most commands can spare.
if TYPE_CHECKING:
    from numpy import float32
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[float32]"
_SUREST = 7.0  # As a logit: 99.9%. Only a result is certain, so a search prefers a win to any hope.
CERTAIN = 0.9995  # A chance above this comes from results alone.


def engine_spec_of(game: Game) -> EngineSpec:
    if not game.engine_spec:
        raise Refusal("no-engine", game=game.spec.name)
    return game.engine_spec


def rows_of(tables: Sequence[Table]) -> Array:
    import numpy

    features = engine_spec_of(tables[0].game).features
    numbers = numpy.frombuffer(b"".join(map(features, tables)), numpy.float32)
    return numbers.reshape(len(tables), -1)


class Network:
    def __init__(self, layers: Sequence[Array]) -> None:
        """Each layer's weights, and then its biases."""
        self.layers = list(zip(layers[::2], layers[1::2], strict=True))

    def of_rows(self, rows: Array) -> Array:
        import numpy

        for weights, biases in self.layers[:-1]:
            rows = numpy.maximum(rows @ weights + biases, 0)
        weights, biases = self.layers[-1]
        logits = numpy.minimum(numpy.maximum((rows @ weights + biases)[:, 0], -_SUREST), _SUREST)
        chances: Array = 1 / (1 + numpy.exp(-logits))
        return chances

    def chances(self, tables: Sequence[Table], seat: str) -> list[float]:
        """That seat's, on tables that have no result. It goes by whatever cards are known."""
        found = self.of_rows(rows_of(tables)).tolist() if tables else []
        return [
            chance if table.active == seat else 1 - chance
            for table, chance in zip(tables, found, strict=True)
        ]


@cache
def shipped_network(spec: GameSpec) -> Network:
    return Network([layer.astype("float32") for layer in shipped_layers(spec)])


def decided_chance(table: Table, seat: str) -> float:
    assert table.result
    return float(table.result.winner == seat) if table.result.winner in table.sides else 0.5
