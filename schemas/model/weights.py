"""The weights of a game's network, which ship beside its cards."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING

from schemas.games.spec import GameSpec

if TYPE_CHECKING:
    from numpy import float16
    from numpy.typing import NDArray


def network_file(spec: GameSpec) -> Traversable:
    return files("schemas.games") / spec.name / "network.npz"


def shipped_layers(spec: GameSpec) -> "list[NDArray[float16]]":
    """The weights and biases of the engine's network for a game."""
    import numpy

    with network_file(spec).open("rb") as file, numpy.load(file) as layers:
        return list(layers.values())
