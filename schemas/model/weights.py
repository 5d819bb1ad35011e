"""The weights of a game's model of the chance to win."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from schemas.games.shape import Shape


@cache
def shipped_weights(shape: Shape) -> Mapping[str, float]:
    file = files("schemas.games") / shape.name / "win_chance.toml"
    return dict(tomllib.loads(file.read_text(encoding="utf-8")))
