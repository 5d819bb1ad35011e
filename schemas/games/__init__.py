"""The games that the notation knows. Each folder holds one's shape, cards and wording."""

from collections.abc import Mapping

from schemas.games import kds, umi
from schemas.games.shape import Shape
from schemas.text.spelling import by_spelling, excerpt, fold
from schemas.wording.messages import Refusal

SHAPES: Mapping[str, Shape] = {shape.name: shape for shape in (kds.SHAPE, umi.SHAPE)}
_BY_SPELLING = by_spelling({name: shape.spellings for name, shape in SHAPES.items()})


def shape_named(name: str) -> Shape:
    if fold(name) not in _BY_SPELLING:
        raise Refusal("unknown-game", name=excerpt(name), games=list(SHAPES))
    return SHAPES[_BY_SPELLING[fold(name)]]
