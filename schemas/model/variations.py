"""A saved variation: a line tried from one step of a match, with what its writer made of it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Variation(NamedTuple):
    id: str
    match: str
    step: int  # The identity of the step that it follows, or 0 for the set-up.
    lines: Sequence[str] = ()  # With none, it is a note on that step.
    title: str = ""
    note: str = ""
    owner: str = ""  # A player's id, if it is private to them.
    void: bool = False
    mark: str = ""  # Of that step, since after a conflict another may have its identity.
    version: int = 0  # From 1. Neither this nor the author is in the payload.
    author: str = ""


def variation_json(variation: Variation) -> dict[str, object]:
    written = variation._replace(version=0, author="")._asdict()
    return {key: value for key, value in written.items() if value}


def variation_from(written: Mapping[str, Any], version: int, author: str) -> Variation:
    return Variation(**{"step": 0, **written}, version=version, author=author)
