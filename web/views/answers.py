"""What each statistics page says first: its answer in a sentence or two, and one chart."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from recorder.statistics.figures import Cell, Chart, Figure
from recorder.statistics.selection import Selection
from replay.analysis.rates import Rate
from schemas.wording.messages import Message, say

_CHARTED = 8
# The places of columns in the figures that recorder/statistics builds.
_ARCHETYPE_WIN_RATE = 2
_LEADERBOARD_PLAYER, _LEADERBOARD_WIN_RATE = 1, 4
_CARD_IN_DECK, _CARD_PLAYED = 2, 3


class Answer(NamedTuple):
    sentences: Sequence[Message]
    rate: Rate  # What the first sentence rests on.
    chart: Figure | None
    of: str = ""  # The figure whose own chart this one stands in for.

    @property
    def caution(self) -> Message | None:
        low, high = self.rate.interval
        if self.rate.is_small:
            return say("answer.thin", count=self.rate.games)
        return say("answer.chance") if low < 0.5 < high else None


Figures = Mapping[str, Figure]
Answering = Callable[[Selection, Figures], Answer | None]


def _rate(row: Sequence[Cell], column: int) -> Rate:
    rate = row[column].value
    assert isinstance(rate, Rate)
    return rate


def _told(code: str, rate: Rate, name: Cell | None = None) -> Message:
    named = {"name": name.value} if name else {}
    return say(f"answer.{code}", share=round(100 * (rate.share or 0)), count=rate.games, **named)


def _rates(figure: Figure, rows: Sequence[Sequence[Cell]], column: int, label: int = 0) -> Figure:
    pairs = [[row[label], row[column]] for row in rows[:_CHARTED]]
    return Figure(
        [figure.columns[label], figure.columns[column]], pairs, Chart("rates", (1,), of_wins=True)
    )


def _best(code: str, figures: Figures, name: str, column: int) -> Answer | None:
    """By the low end of the interval, so that a few lucky matches do not come first."""
    played = [row for row in figures[name].rows if _rate(row, column).games]
    rows = sorted(played, key=lambda row: -_rate(row, column).interval[0])
    if not rows or not _rate(rows[0], column).wins:
        return None
    rate = _rate(rows[0], column)
    return Answer([_told(code, rate, rows[0][0])], rate, _rates(figures[name], rows, column), name)


def _charted(figures: Figures, *names: str) -> tuple[Figure | None, str]:
    return next(((figures[name], name) for name in names if figures[name].rows), (None, ""))


def _going_first(figures: Figures) -> Answer | None:
    figure = figures["first"]
    if not figure.rows or not (rate := _rate(figure.rows[0], 1)).games:
        return None
    return Answer([_told("first", rate)], rate, figure, "first")


def of_game(chosen: Selection, figures: Figures) -> Answer | None:
    if "against" in figures:
        rate = chosen.rate(chosen.counted)
        return Answer([_told("selected", rate)], rate, *_charted(figures, "against", "first"))
    first, best = _going_first(figures), _best("deck", figures, "archetype", _ARCHETYPE_WIN_RATE)
    if best and first:
        return best._replace(sentences=[*best.sentences, *first.sentences])
    if best or first:
        return best or first
    name, ending = figures["endings"].rows[0]
    rate = _rate([ending], 0)
    return Answer([_told("ending", rate, name)], rate, figures["endings"], "endings")


def of_players(chosen: Selection, figures: Figures) -> Answer | None:
    board = figures["leaderboard"]
    rows = [row for row in board.rows if _rate(row, _LEADERBOARD_WIN_RATE).games]
    if not rows:
        return None
    rate, leader = _rate(rows[0], _LEADERBOARD_WIN_RATE), rows[0][_LEADERBOARD_PLAYER]
    chart = _rates(board, rows, _LEADERBOARD_WIN_RATE, label=_LEADERBOARD_PLAYER)
    return Answer([_told("leader", rate, leader)], rate, chart)


def of_player(chosen: Selection, figures: Figures) -> Answer | None:
    rate = chosen.rate(chosen.counted)
    return Answer([_told("player", rate)], rate, *_charted(figures, "rating", "first"))


def of_cards(chosen: Selection, figures: Figures) -> Answer | None:
    held = _best("card-held", figures, "cards", _CARD_IN_DECK)
    return held or _best("card-played", figures, "cards", _CARD_PLAYED)


def of_card(chosen: Selection, figures: Figures) -> Answer | None:
    columns = (("held", _CARD_IN_DECK), ("played", _CARD_PLAYED))
    rates = [(code, _rate(row, at)) for row in figures["card"].rows for code, at in columns]
    if not (known := [(code, rate) for code, rate in rates if rate.games]):
        return None
    sentences = [_told(code, rate) for code, rate in known]
    return Answer(sentences, known[0][1], *_charted(figures, "card-turns", "card-archetypes"))


def of_decks(chosen: Selection, figures: Figures) -> Answer | None:
    if "opposing" not in figures:
        return _best("list", figures, "decks", 1)
    columns, overall = figures["opposing"].columns, figures["opposing"].rows[0]
    played = [at for at in range(1, len(columns), 2) if _rate(overall, at).games]
    rows = [[Cell(columns[at]), overall[at]] for at in played]
    if not rows:
        return None
    thinnest = min((_rate(row, 1) for row in rows), key=lambda rate: rate.games)
    sentences = [_told("compared", _rate(row, 1), row[0]) for row in rows]
    return Answer(sentences, thinnest, _rates(figures["decks"], rows, 1))
