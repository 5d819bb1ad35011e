"""The games that the notation knows. Each folder here is one: its `SHAPE`, cards and wording."""

from collections.abc import Mapping
from importlib import import_module
from pkgutil import iter_modules

from schemas.games.shape import Shape
from schemas.text.spelling import Spellings, by_spelling, fold
from schemas.text.typed import excerpt
from schemas.wording.refusals import Refusal

SHAPES: Mapping[str, Shape] = {
    folder.name: import_module(f"{__name__}.{folder.name}").SHAPE
    for folder in iter_modules(__path__)
    if folder.ispkg
}
# Every game's leader. Its kind is also its name in headers, filters, columns and JSON.
LEADERS: Spellings = {s.leader: s.kinds[s.leader].spellings for s in SHAPES.values() if s.leader}
_BY_SPELLING = by_spelling({name: shape.spellings for name, shape in SHAPES.items()})


def shape_named(name: str) -> Shape:
    if fold(name) not in _BY_SPELLING:
        raise Refusal("unknown-game", name=excerpt(name), games=list(SHAPES))
    return SHAPES[_BY_SPELLING[fold(name)]]
