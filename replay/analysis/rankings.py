"""The played move ranked against its rivals, on one table."""

from typing import NamedTuple

from replay.analysis.moments import Moment, rivals_of
from replay.engine.advice import Effort, Ranked, rank
from replay.engine.successors import Options
from replay.rules.game import Choice, Table

_THIN_DECK = 5


class Ranking(NamedTuple):
    played: Ranked
    others: list[Ranked]  # Best first.

    @property
    def loss(self) -> float:
        return max(self.gain_of(self.others[0]), 0.0) if self.others else 0.0

    @property
    def lead(self) -> float:
        """How far the played move beats every option that ends the turn otherwise."""
        apart = (each for each in self.others if each.node.last() is not self.played.node.last())
        return 0.0 - max(map(self.gain_of, apart), default=0.0)

    @property
    def is_all_alike(self) -> bool:
        return all(each.node is self.played.node for each in self.others)

    def gain_of(self, other: Ranked) -> float:
        return round(other.chance - self.played.chance, 4)

    def find(self, choice: Choice | None) -> Ranked:
        """That option, or the played one if it could not be searched."""
        return next((each for each in self.others if each.choice == choice), self.played)


def ranking_of(
    moment: Moment, view: Table, effort: Effort, seed: int, rivals: Options = ()
) -> Ranking | None:
    """`rivals` are searched as hard as the played move. With none, all options are ranked.

    There is no ranking if the played move runs a script that never ends.
    """
    options = [moment.played, *(rivals or rivals_of(view, moment.seat, moment.played))]
    view = _with_usual_decks(view)
    ranked = rank(view, moment.seat, options, effort, seed, examined=[moment.played, *rivals])
    played = next((each for each in ranked if each.choice == moment.played), None)
    return played and Ranking(played, [each for each in ranked if each is not played])


def _with_usual_decks(view: Table) -> Table:
    """The view as if each deck had begun at the usual size, unless it may soon run out.

    A record with no list takes that size for granted. A card more or less changes little, but the
    network would answer a little differently, and so grade one move in two ways.
    """
    table = view.copy()
    for side in table.sides.values():
        left = table.spec.deck_size - side.hand - len(side.play) - len(side.pile)
        if min(left, side.deck) >= _THIN_DECK:
            side.deck = left
    return table
