"""The games that the notation knows. Each folder here is one: its `SPEC`, cards and wording."""

from collections.abc import Mapping
from importlib import import_module
from pkgutil import iter_modules

from schemas.games.spec import GameSpec
from schemas.text.spelling import Spellings, by_spelling, fold
from schemas.text.typed import excerpt
from schemas.wording.refusals import Refusal

SPECS: Mapping[str, GameSpec] = {
    folder.name: import_module(f"{__name__}.{folder.name}").SPEC
    for folder in iter_modules(__path__)
    if folder.ispkg
}
# Every game's leader. Its kind is also its name in headers, filters, columns and JSON.
LEADERS: Spellings = {s.leader: s.kinds[s.leader].spellings for s in SPECS.values() if s.leader}
_BY_SPELLING = by_spelling({name: spec.spellings for name, spec in SPECS.items()})


def spec_named(name: str) -> GameSpec:
    if fold(name) not in _BY_SPELLING:
        raise Refusal("unknown-game", name=excerpt(name), games=list(SPECS))
    return SPECS[_BY_SPELLING[fold(name)]]
