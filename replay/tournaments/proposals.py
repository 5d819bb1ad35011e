"""The next round: proposing its pairings, and judging any that an organiser gives."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from replay.tournaments.knockout import neighbours, seeded
from replay.tournaments.outcomes import Progress
from replay.tournaments.state import Pair, Tournament
from replay.tournaments.swiss import pair_swiss
from schemas.files.player_lists import read_pairs
from schemas.files.spreadsheets import Picked
from schemas.text.spelling import fold, suggestion
from schemas.text.typed import excerpt
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Problem, Refusal, gathering

_VERSUS = re.compile("対|[vｖ][sｓ][.．]?", re.IGNORECASE)


def check_running(tournament: Tournament) -> None:
    if tournament.finished or tournament.void:
        raise Refusal("tournament-void" if tournament.void else "tournament-over")


def check_ready(progress: Progress) -> None:
    check_running(progress.tournament)
    if unfinished := progress.unfinished:
        tables = [pairing.table for pairing in unfinished if pairing.round == unfinished[0].round]
        raise Refusal("round-unfinished", round=unfinished[0].round, tables=tables)


def in_knockout(tournament: Tournament) -> bool:
    return bool(tournament.current and tournament.current.cut)


def _earlier(tournament: Tournament) -> list[Pair]:
    return [(p.a, p.b) for each in tournament.rounds if not each.cut for p in each.pairings]


def proposal(progress: Progress, top: int = 0) -> list[Pair]:
    """The next round's pairs, which are always the same for the same tournament.

    `top` begins a knockout among that many players.
    """
    check_ready(progress)
    tournament = progress.tournament
    if in_knockout(tournament):
        return _next_in_bracket(progress)
    points = {s.player: s.points for s in progress.swiss if s.player not in tournament.dropped}
    if len(points) < 2:
        raise Refusal("too-few-players", count=len(points))
    if top:
        return seeded(list(points)[: max(top, 2)])
    earlier = _earlier(tournament)
    met = set(map(frozenset, earlier))
    if all(frozenset(pair) in met for pair in combinations(points, 2)):
        raise Refusal("all-have-met")
    return pair_swiss(
        points, earlier, Random(f"{tournament.settings.seed} {len(tournament.rounds)}")
    )


def _next_in_bracket(progress: Progress) -> list[Pair]:
    pairings, dropped = progress.tournament.rounds[-1].pairings, progress.tournament.dropped
    if drawn := progress.drawn_in_knockout:
        raise Refusal("knockout-drawn", tables=drawn)
    winners = [None if (winner := progress.winner(p)) in dropped else winner for p in pairings]
    if sum(1 for winner in winners if winner) < 2:
        raise Refusal("knockout-over")
    return neighbours(winners)


def _parted(names: list[str], tournament: Tournament) -> list[str]:
    """Split `A対B` into two names, if both have entered. 対 is also found inside names."""
    if len(names) == 1 and not tournament.entry_called(names[0]):
        for word in _VERSUS.finditer(names[0]):
            sides = [names[0][: word.start()], names[0][word.end() :]]
            if all(map(tournament.entry_called, sides)):
                return sides
    return names


def _entry_id(tournament: Tournament, name: str) -> str:
    if not (entry := tournament.entry_called(name)):
        known = {fold(label): label for label in tournament.labels.values()}
        raise Refusal("not-entered", name=excerpt(name), hint=suggestion(name, known))
    return entry.id


def pairs_in(
    tournament: Tournament, content: bytes | str, picked: Picked | None = None
) -> tuple[list[Pair], list[Problem]]:
    """Read pairings that were typed or exported by another tool. Returns them with any warnings."""
    pairs: list[Pair] = []
    problems, warnings = list[Problem](), list[Problem]()
    for line, written in read_pairs(content, warnings, picked):
        with gathering(problems, line):
            names = _parted(written, tournament)
            if not 1 <= len(names) <= 2:
                raise Refusal("not-a-pair")
            a, b, *_ = *(_entry_id(tournament, name) for name in names), None
            if (b, a) not in pairs:  # A list in order of name has each pairing from both sides.
                pairs.append((a, b))
    if problems:
        raise Refusal.of(problems)
    return pairs, warnings


def absentees(progress: Progress, pairs: Sequence[Pair]) -> Iterator[Message]:
    """Warn of players who are paired again after a no-show, and may have gone home."""
    tournament = progress.tournament
    seated = {player for pair in pairs for player in pair}
    names = [
        tournament.labels[player]
        for pairing in (tournament.current.pairings if tournament.current else ())
        if progress.outcomes[pairing.id].kind == "no-show"
        for player in pairing.players
        if player in seated and player != progress.winner(pairing)
    ]
    if names:
        yield say("pairing.absent", names=names)


def judged(tournament: Tournament, pairs: Sequence[Pair], cut: bool) -> list[Message]:
    """Refuse a round that could not be played, and return warnings about one that could."""
    seated = Counter(player for pair in pairs for player in pair if player)
    for player in seated.keys() - tournament.entries.keys():
        raise Refusal("not-entered", name=excerpt(player), hint="")
    people = Counter(map(tournament.person_of, seated))
    faults = {
        "one-person": [player for player in seated if people[tournament.person_of(player)] > 1],
        "seated-twice": [player for player, times in seated.items() if times > 1],
        "seated-dropped": [player for player in seated if player in tournament.dropped],
        "left-unpaired": [] if cut else [p for p in tournament.active if p not in seated],
    }
    problems = [
        Problem(say(f"pairing.{code}", names=[tournament.labels[p] for p in players]))
        for code, players in faults.items()
        if players
    ]
    if problems or not any(a and b for a, b in pairs):
        raise Refusal.of(problems or [Problem(say("no-pairing"))])
    return [] if cut else list(_repeats(tournament, pairs))


def _repeats(tournament: Tournament, pairs: Sequence[Pair]) -> Iterator[Message]:
    met = set(map(frozenset, _earlier(tournament)))
    for pair in (pair for pair in pairs if frozenset(pair) in met):
        names = [tournament.labels[player] for player in pair if player]
        yield say("pairing.rematch" if len(names) == 2 else "pairing.second-bye", names=names)
