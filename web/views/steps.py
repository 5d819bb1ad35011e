"""Matches as CSV, with a row for each step."""

from collections.abc import Iterable, Iterator, Sequence

from replay import Match
from replay.match.audience import PUBLIC
from replay.match.replayed import ReplayedMatch
from schemas.files.table_writing import csv_lines, write_csv

COLUMNS = (
    *("game", "match", "date", "step", "turn", "seat", "player"),
    *("verb", "card", "target", "line", "breaches", "winner", "inferred", "at"),
)


def steps_csv(matches: Iterable[ReplayedMatch]) -> Iterator[bytes]:
    """The headings, and then each match's rows. It is passed on, so it holds no kept secret."""
    yield write_csv([COLUMNS])
    for match in (match for match in matches if not match.header.void):
        yield csv_lines(_rows(Match(match.seen_by(PUBLIC)))).encode()


def _rows(match: Match) -> Iterator[Sequence[object]]:
    players, winner = match.players, match.result and match.result.winner
    for step in match.steps:
        card, target, *_ = *(() if step.verb == "holds" else step.cards), None, None
        yield (
            *(match.game, match.id, match.date, step.number, step.turn, step.seat),
            *(players[step.seat], step.verb, card, target, step.line),
            *(" ".join(step.breaches), winner, int(step.inferred), step.at),
        )
