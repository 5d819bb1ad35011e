"""What actions mean: the games' rules, corrections, captions and analysis. No files, no clock.

Only the names in `__all__` are public. docs/library.md describes them.
"""

from replay.library.advising import Advice, Review, advise, review
from replay.library.match import Match, Step, read_matches, replay_sheets
from replay.library.position import Position

__all__ = [
    "Advice",
    "Match",
    "Position",
    "Review",
    "Step",
    "advise",
    "read_matches",
    "replay_sheets",
    "review",
]
