"""What actions mean: the games' rules, corrections, captions and analysis. No files, no clock.

Only the names in `__all__` are public. docs/library.md describes them.
"""

from replay.library.match import Match, Step, read_matches, replay_sheets
from replay.library.position import Position

__all__ = ["Match", "Position", "Step", "read_matches", "replay_sheets"]
