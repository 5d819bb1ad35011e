"""Swiss standings. Rates are exact fractions, because rounding has decided real placings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from schemas.model.tournaments import TIEBREAKERS, Score

_WIN, _DRAW = 3, 1
FLOOR = Fraction(1, 3)  # So that an opponent who lost everything does not sink a player.


def _rate(points: int, played: int) -> Fraction:
    return max(Fraction(points, _WIN * played), FLOOR) if played else FLOOR


def _mean(rates: list[Fraction]) -> Fraction:
    return sum(rates, Fraction()) / len(rates) if rates else FLOOR


@dataclass
class Standing:
    """A player's figures, with the counts that explain them."""

    player: str
    rank: int = 0
    wins: int = 0
    losses: int = 0
    draws: int = 0
    games: int = 0  # Single matches, in all of their pairings.
    game_points: int = 0
    opponents: list[str] = field(default_factory=list)
    omw: Fraction = FLOOR  # The mean of the opponents' `mw`.
    ogw: Fraction = FLOOR  # The mean of the opponents' `gw`.
    oomw: Fraction = FLOOR  # The mean of the opponents' `omw`.

    @property
    def rounds(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def points(self) -> int:
        return _WIN * self.wins + _DRAW * self.draws

    @property
    def mw(self) -> Fraction:
        """The match-win rate: the share of the possible points won in pairings."""
        return _rate(self.points, self.rounds)

    @property
    def gw(self) -> Fraction:
        """The game-win rate: the share of the possible points won in single matches."""
        return _rate(self.game_points, self.games)

    def add(self, score: Score) -> None:
        if score.both_lose or (score.opponent and score.wins < score.losses):
            self.losses += 1
        elif score.opponent and score.wins == score.losses:
            self.draws += 1
        else:
            self.wins += 1
        self.games += score.wins + score.losses + score.draws
        self.game_points += _WIN * score.wins + _DRAW * score.draws
        self.opponents += [score.opponent] if score.opponent else []


def merit(standing: Standing, tiebreakers: Sequence[str]) -> list[int | Fraction]:
    """The figures by which players are ranked, the weightiest first."""
    return [getattr(standing, key) for key in ("points", *tiebreakers)]


def standings(
    scores: Sequence[Score],
    tiebreakers: Sequence[str] = TIEBREAKERS[:3],
    players: Iterable[str] = (),
) -> list[Standing]:
    """Rank the players, best first. Complete ties keep the order of `players`, or else of name."""
    named = sorted({player for s in scores for player in (s.player, s.opponent) if player})
    table = {player: Standing(player) for player in (*players, *named)}
    for score in scores:
        table[score.player].add(score)
        if score.opponent:
            table[score.opponent].add(
                score._replace(opponent=score.player, wins=score.losses, losses=score.wins)
            )
    for mean, of in (("omw", "mw"), ("ogw", "gw"), ("oomw", "omw")):
        rates = {player: getattr(standing, of) for player, standing in table.items()}
        for standing in table.values():
            setattr(standing, mean, _mean([rates[opponent] for opponent in standing.opponents]))
    ranked = sorted(table.values(), key=lambda each: merit(each, tiebreakers), reverse=True)
    for rank, standing in enumerate(ranked, 1):
        standing.rank = rank
    return ranked
