"""A leader, the card beside the deck, is stored and shown under its game's own word for it."""

from collections.abc import Mapping
from typing import Any

from schemas.games import LEADERS
from schemas.games.spec import GameSpec


def leaders_by_kind(spec: GameSpec, leader: str) -> dict[str, str]:
    """A leader under every game's word for one, so that all games' rows have the same fields."""
    return {kind: leader if kind == spec.leader else "" for kind in LEADERS}


def spelt_out(spec: GameSpec, fields: Mapping[str, object]) -> dict[str, object]:
    """The fields in the same order, with `leader` renamed to its game's word for it."""
    spelt: dict[str, object] = {}
    for name, value in fields.items():
        spelt |= leaders_by_kind(spec, str(value)) if name == "leader" else {name: value}
    return spelt


def leader_in(written: Mapping[str, object]) -> str:
    return str(next(filter(None, map(written.get, LEADERS)), ""))


def with_leader(written: Mapping[str, Any]) -> dict[str, Any]:
    """Stored fields, with the game's word for its leader renamed to `leader`."""
    others = {name: value for name, value in written.items() if name not in LEADERS}
    return others | {"leader": leader_in(written)}
