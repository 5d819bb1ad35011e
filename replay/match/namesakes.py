"""Tells apart two players who have one name, wherever a reader must choose between them."""

from collections import Counter
from collections.abc import Mapping

from schemas.model.header import Header, player_id


def told_apart(names: Mapping[str, str], marks: Mapping[str, str]) -> dict[str, str]:
    """The names, each followed by its mark if another of them reads the same."""
    bearers = Counter(map(player_id, names.values()))
    return {
        key: f"{name} {marks[key]}" if bearers[player_id(name)] > 1 else name
        for key, name in names.items()
    }


def seat_names(header: Header) -> dict[str, str]:
    """A match's players as its pages name them. Namesakes are `Aoi (A)` and `Aoi (B)`."""
    return told_apart(header.players, {seat: f"({seat})" for seat in header.seats})


def id_mark(player: str) -> str:
    """The mark that tells a player from a namesake outside a match, as in `Aoi #3f9c`."""
    return f"#{player[:4]}"
