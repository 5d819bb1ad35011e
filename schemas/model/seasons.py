"""A season: some tournaments, and the points that each placing in them earns."""

from collections.abc import Sequence
from typing import NamedTuple

from schemas.model.events import Event

USUAL_POINTS = (10, 7, 5, 5, 3, 3, 3, 3, 1)


class Season(NamedTuple):
    id: str
    name: str
    points: Sequence[int] = USUAL_POINTS  # From first place down. The last is for all below it too.
    tournaments: Sequence[str] = ()
    void: bool = False
    head: int = 0

    def points_for(self, place: int) -> int:
        return self.points[min(place, len(self.points)) - 1]


def season_from(events: Sequence[Event]) -> Season:
    """Each event holds only what it changes, so the changes of two logs add up."""
    season = Season(events[0].payload["id"], "", head=len(events))
    for change in (event.payload for event in events):
        held = dict.fromkeys([*season.tournaments, *change.get("add", ())])
        season = season._replace(
            **{key: change[key] for key in ("name", "points", "void") if key in change},
            tournaments=[each for each in held if each not in change.get("remove", ())],
        )
    return season
