"""Pairings and their outcomes in words."""

from collections.abc import Iterator, Sequence

from replay.tournaments.outcomes import Progress
from replay.tournaments.state import Outcome, Pairing, Tournament
from schemas.games.spec import SEATS
from schemas.wording.messages import Message, say


def outcome_message(
    outcome: Outcome, names: Sequence[str], best_of: int, ending: str = ""
) -> Message:
    """An outcome in words, with the higher count first. A single match needs no score."""
    kind, winner = outcome.kind, outcome.winner
    wins_a, wins_b, draws = outcome.wins_a, outcome.wins_b, outcome.draws
    score = sorted([wins_a, wins_b], reverse=True)
    shown = "–".join(map(str, [*score, draws] if draws else score))
    if kind == "open" and wins_a != wins_b:
        return say("outcome.leads", player=names[0] if wins_a > wins_b else names[1], score=shown)
    if kind == "open":
        return say("outcome.open", score=shown) if wins_a or draws else say("outcome.none")
    if kind == "draw" and ending == "agreed-draw":
        return say("outcome.agreed-draw")
    told = say(f"outcome.{kind}", player=names[SEATS.index(winner)] if winner else "")
    has_score = best_of > 1 and kind in ("win", "draw", "forfeit")
    return say("outcome.scored", outcome=told, score=shown) if has_score else told


def told(tournament: Tournament, pairing: Pairing, outcome: Outcome) -> Message:
    names = tournament.names(pairing)
    return outcome_message(outcome, names, tournament.settings.best_of, pairing.ending)


def meeting(tournament: Tournament, pairing: Pairing) -> Message:
    return say(
        "outcome.meeting", round=pairing.round, players=" – ".join(tournament.names(pairing))
    )


def summary(progress: Progress) -> Iterator[Message]:
    """A tournament in words: one message for its players, and one for each pairing."""
    tournament = progress.tournament
    yield say(
        "outcome.entered",
        event=tournament.settings.name,
        names=[e.name for e in tournament.entries.values()],
    )
    for pairing in (p for each in tournament.rounds for p in each.pairings if p.a):
        outcome = told(tournament, pairing, progress.outcomes[pairing.id])
        yield say("outcome.of", meeting=meeting(tournament, pairing), outcome=outcome)


def revising(
    tournament: Tournament, pairing: Pairing, was: Message, now: Message
) -> Iterator[Message]:
    """The warnings to show before a pairing's outcome is changed."""
    yield say("will.change-result", meeting=meeting(tournament, pairing), old=was, new=now)
    later = tournament.rounds[pairing.round :]
    if later and later[-1].cut and not tournament.rounds[pairing.round - 1].cut:
        yield say("will.after-cut")
    elif later:
        yield say("will.keep-rounds")
    if tournament.finished:
        yield say("will.after-finish")
