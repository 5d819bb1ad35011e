"""Plays a league by lot, and checks the rules after every move.

To add a move, write a function in one of the `*_moves.py` files, and give it a weight in that
file's `MOVES`.
"""

from random import Random

from tests.league import (
    card_moves,
    catch_up_moves,
    code_moves,
    event_moves,
    hand_moves,
    link_moves,
    player_moves,
    practice_moves,
    showing_moves,
    trial_moves,
    upkeep_moves,
)
from tests.league.laptop import Laptop, Unexpected
from tests.league.model import Model
from tests.league.rules import check

MOVES = {
    **code_moves.MOVES,
    **player_moves.MOVES,
    **event_moves.MOVES,
    **upkeep_moves.MOVES,
    **card_moves.MOVES,
    **catch_up_moves.MOVES,
    **hand_moves.MOVES,
    **link_moves.MOVES,
    **practice_moves.MOVES,
    **showing_moves.MOVES,
    **trial_moves.MOVES,
}
_ALSO_CHECKED = 1  # Matches, besides those that a move touched.


class League:
    def __init__(self, seed, folder):
        self.folder, self.lot = folder, Random(seed)
        self.model = Model(self.lot)
        self.members = seed % 2 == 1
        self.home = Laptop(folder / "home/log.db", self.members)
        self.away = None  # A second laptop, once one is needed.
        self.made, self.faults = [], []

    def expect(self, holds, rule, detail=""):
        """Notes a broken rule and plays on, so that one run can find several."""
        if not holds:
            self.faults.append((rule, f"move {len(self.made)}, {self.made[-1]}: {detail}"))

    def make(self, move):
        """A move gives the matches that it touched, or None if there was nothing for it to do."""
        self.made.append(move.__name__)
        try:
            touched = move(self)
            if touched is None:
                self.made.pop()
                return
            others = self.lot.sample(
                self.model.matches, min(_ALSO_CHECKED, len(self.model.matches))
            )
            check(self, self.home, {*touched, *others})
        except (Unexpected, KeyError) as refusal:  # An answer may lack what a writer is owed.
            self.expect(False, "what a user may do is done", refusal)

    def close(self):
        for laptop in filter(None, (self.home, self.away)):
            laptop.close()


def play(seed, moves, folder):
    """The league after that many moves. Its `faults` are the rules that were broken."""
    league = League(seed, folder)
    try:
        league.make(player_moves.set_up)
        while len(league.made) < moves:
            league.make(league.lot.choices(list(MOVES), list(MOVES.values()))[0])
        check(league, league.home, league.model.matches)
    finally:
        league.close()
    return league
