"""What happens at a table: beginning a match, and reporting a result that nobody logged.

A reported score becomes matches that have only a result, so that standings and statistics both
read results from one place.
"""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from recorder._archive import Archive
from recorder._log import NotFound, Request, Stored
from recorder._tournaments.store import Written
from replay._match import Match
from replay._tournaments.entries import entrant_for
from replay._tournaments.outcomes import Progress
from replay._tournaments.state import Pairing, Tournament
from schemas import _events as events
from schemas._events import Event
from schemas._games import SHAPES
from schemas._header import Header, Result, header_json
from schemas._messages import Refusal
from schemas._shape import SEATS
from schemas._text import excerpt


class Report(NamedTuple):
    ending: str  # One of ENDINGS; or `open`, which takes a report back.
    winner: str = ""  # Of a no-show or forfeit, or by a judge's ruling when time has run out.
    wins_a: int = 0
    wins_b: int = 0
    draws: int = 0


def pairing_in(tournament: Tournament, pairing_id: str) -> Pairing:
    pairing = tournament.pairings.get(pairing_id)
    if not pairing or not pairing.b or not tournament.stands(pairing):
        raise NotFound("no-such-pairing", id=excerpt(pairing_id))
    return pairing


def opening_for(archive: Archive, tournament: Tournament, pairing: Pairing) -> dict[str, object]:
    """The `opened` event of a new match of that pairing."""
    settings = tournament.settings
    cards = archive.catalogue(SHAPES[settings.game])
    entrants = (entrant_for(tournament.entries[player], cards) for player in pairing.players)
    header = Header(
        id=secrets.token_hex(8),
        game=settings.game,
        rules=cards.shape.rules,
        seats=dict(zip(SEATS, entrants, strict=True)),
        date=settings.date,
        event=settings.name,
        round=str(pairing.round),
        table=str(pairing.table),
        options=settings.options,
    )
    place = {"id": settings.id, "pairing": pairing.id} | (
        {"open_lists": True} if settings.open_lists else {}
    )
    return header_json(header) | {"catalogue": cards.digest, "tournament": place}


def _new_match(archive: Archive, tournament: Tournament, pairing: Pairing) -> str:
    stream = [Event(1, events.OPENED, opening_for(archive, tournament, pairing))]
    stream += [Event(2, events.UNSEALED, {})] * tournament.finished
    match = Match(stream, archive.catalogue(SHAPES[tournament.settings.game]))
    # The organiser's, whoever asks: a writer may see what it entered, and these lists are closed.
    archive.matches.add(match, Request())
    return match.header.id


def set_result(archive: Archive, match_id: str, result: Result | None, author: str) -> None:
    if archive.matches.get(match_id).record.reported != result:
        payload = result._asdict() if result else {}
        archive.matches.change(
            match_id,
            Request(author=author),
            lambda m: [Event(m.head + 1, events.REPORTED, payload)],
        )


def being_played(progress: Progress, pairing: Pairing) -> str | None:
    return next((match for match in pairing.matches if match not in progress.results), None)


def begin(
    archive: Archive, tournament_id: str, pairing_id: str, request: Request
) -> tuple[str, Stored]:
    """The pairing's match that is being played, made if there is none. Two phones get one."""

    def decide(progress: Progress) -> list[Written]:
        pairing = pairing_in(progress.tournament, pairing_id)
        if progress.outcomes[pairing.id].kind != "open":
            raise Refusal("pairing-over")
        if being_played(progress, pairing):
            return []
        match_id = _new_match(archive, progress.tournament, pairing)
        return [(events.BEGAN, {"pairing": pairing.id, "match": match_id})]

    stored = archive.tournaments.change(tournament_id, request, decide)
    progress = archive.tournaments.progress(tournament_id)
    pairing = pairing_in(progress.tournament, pairing_id)
    return being_played(progress, pairing) or pairing.matches[-1], stored


def report(
    archive: Archive, tournament_id: str, pairing_id: str, told: Report, request: Request
) -> Stored:
    def decide(progress: Progress) -> list[Written]:
        tournament = progress.tournament
        pairing = pairing_in(tournament, pairing_id)
        matches = [archive.matches.get(match) for match in pairing.matches]
        # What a match's own actions decided is not a report's to change.
        logged = [match.table.result for match in matches if match.table.result]
        loose = [match for match in matches if not match.table.result]
        wanted = _results_for(tournament, told, logged, [match.result for match in loose])
        written: list[Written] = []
        for at in range(max(len(loose), len(wanted))):
            result = wanted[at] if at < len(wanted) else None
            match_id = (
                loose[at].header.id if at < len(loose) else _new_match(archive, tournament, pairing)
            )
            written += [(events.BEGAN, {"pairing": pairing.id, "match": match_id})] * (
                at >= len(loose)
            )
            set_result(archive, match_id, result, request.author)
        closing = {"ending": told.ending} if told.ending != "open" else {}
        closing |= {"winner": told.winner} if told.ending in ("no-show", "forfeit") else {}
        return [*written, (events.CLOSED, {"pairing": pairing.id, **closing})]

    return archive.tournaments.change(tournament_id, request, decide)


def _results_for(
    tournament: Tournament,
    told: Report,
    logged: Sequence[Result],
    reported: Sequence[Result | None],
) -> list[Result | None]:
    """The results that the pairing's other matches should have, in their order."""
    settings = tournament.settings
    if told.ending in ("no-show", "forfeit") and not told.winner:
        raise Refusal("report-needs-winner")
    if told.ending in ("open", "no-show", "double-loss"):
        return []
    score = ["A"] * told.wins_a + ["B"] * told.wins_b + ["draw"] * told.draws
    most, is_cut_short = max(told.wins_a, told.wins_b), told.ending != "score"
    if (
        most + is_cut_short > settings.wins_needed
        or not 0 < len(score) + is_cut_short <= settings.best_of
    ):
        raise Refusal("bad-score", best_of=settings.best_of)
    for result in logged:
        if result.winner not in score:
            raise Refusal("score-disagrees")
        score.remove(result.winner)
    # A match whose result the score bears out keeps it, and its reason.
    wanted: list[Result | None] = []
    for earlier in reported:
        is_kept = (
            earlier is not None
            and earlier.winner in score
            and earlier.reason not in ("time", "no-show")
        )
        wanted.append(earlier if is_kept else None)
        if earlier and is_kept:
            score.remove(earlier.winner)
    results = [Result(winner) for winner in score]
    if told.ending == "time":
        if settings.timeout == "ruling" and not told.winner:
            raise Refusal("report-needs-winner")
        by_rule = settings.timeout != "ruling"
        results.append(
            Result(settings.timeout, "time") if by_rule else Result(told.winner, "ruling")
        )
    wanted = [each or (results.pop(0) if results else None) for each in wanted]
    return [*wanted, *results]
