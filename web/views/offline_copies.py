"""The two kinds of copy that can be taken home: a player's own, and one to share."""

from typing import NamedTuple

from replay.match.audience import PUBLIC
from replay.match.replayed import ReplayedMatch
from schemas.games.spec import SEATS
from schemas.wording.refusals import Refusal
from web.http.readers import audience

SHARED = "share"


class Copy(NamedTuple):
    """A copy is reviewed as it stands, so that no advice in it rests on a card that it lacks."""

    name: str  # The seat whose secrets it has, or `SHARED`.
    view: ReplayedMatch
    may_judge: bool
    is_whole: bool  # Whether the match has no secret that it lacks.

    @property
    def is_reviewed(self) -> bool:
        return self.may_judge and bool(self.view.start.game.engine_spec)


def copy_of(match: ReplayedMatch, name: str) -> Copy:
    """It never holds more than this reader may see."""
    if name not in (*SEATS, SHARED):
        raise Refusal("unknown-copy", choices=[*SEATS, SHARED])
    reader, seat = (PUBLIC, "") if name == SHARED else (audience(), name)
    may_judge, view = match.may_be_judged_for(reader), match.copy_for(reader, seat)
    return Copy(name, view, may_judge, may_judge and view.shows_all_of(match))
