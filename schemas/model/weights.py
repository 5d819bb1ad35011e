"""A game's learned weights, which ship beside its cards."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING

from schemas.games.spec import GameSpec

if TYPE_CHECKING:
    from numpy import float16
    from numpy.typing import NDArray


@cache
def shipped_weights(spec: GameSpec) -> Mapping[str, float]:
    """Of the face-up estimate in the replay JSON."""
    file = files("schemas.games") / spec.name / "win_chance.toml"
    return dict(tomllib.loads(file.read_text(encoding="utf-8")))


def network_file(spec: GameSpec) -> Traversable:
    return files("schemas.games") / spec.name / "network.npz"


def shipped_layers(spec: GameSpec) -> "list[NDArray[float16]]":
    """Of the engine's network."""
    import numpy

    with network_file(spec).open("rb") as file, numpy.load(file) as layers:
        return list(layers.values())
