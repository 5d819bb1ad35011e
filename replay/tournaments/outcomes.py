"""How each pairing came out, from the results that its matches have now."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from random import Random

from replay.tournaments.standings import Standing, merit, standings
from replay.tournaments.state import Outcome, Pairing, Round, Tournament
from schemas.games.spec import OTHER, SEATS
from schemas.model.header import Result
from schemas.model.tournaments import Score, Settings


def turned(result: Result, is_swapped: bool) -> Result:
    """Convert a result between a match's seats and its pairing's, which may be swapped."""
    return result._replace(winner=OTHER.get(result.winner, result.winner)) if is_swapped else result


def are_decisive(settings: Settings, results: Sequence[Result]) -> bool:
    """Whether these results settle a pairing, so that no match is left to play."""
    wins = max(map([result.winner for result in results].count, SEATS))
    return wins >= settings.wins_needed or len(results) >= settings.best_of


def outcome_in(tournament: Tournament, pairing: Pairing, results: Mapping[str, Result]) -> Outcome:
    """A pairing's outcome, allowing for reopened matches and for players who have dropped.

    In a knockout, whoever drops before their pairing is decided gives a walkover.
    """
    outcome = outcome_of(tournament.settings, pairing, results)
    if any(match in pairing.matches and match not in results for match in pairing.awaits):
        winners = [results[match].winner for match in pairing.matches if match in results]
        return Outcome("open", "", winners.count("A"), winners.count("B"), winners.count("draw"))
    gone = next((player for player in tournament.dropped if player in pairing.players), None)
    if gone and outcome.kind == "open" and tournament.rounds[pairing.round - 1].cut:
        awarded = replace(pairing, ending="walkover", awarded="B" if gone == pairing.a else "A")
        return outcome_of(tournament.settings, awarded, results)
    return outcome


def outcome_of(settings: Settings, pairing: Pairing, results: Mapping[str, Result]) -> Outcome:
    """A pairing's outcome by its matches and its ending.

    A bye, a no-show and a forfeit each give the winner as many wins as the pairing needed.
    """
    need = settings.wins_needed
    if not pairing.b:
        return Outcome("bye", "A" if pairing.a else "", need)
    if pairing.ending == "agreed-draw":
        return Outcome("draw")
    played = [results[match] for match in pairing.matches if match in results]
    wins = {
        seat: sum(1 for r in played if r.winner == seat and r.reason != "no-show") for seat in SEATS
    }
    draws = sum(1 for result in played if result.winner == "draw")
    absent = [r.winner for r in played if r.reason == "no-show" and r.winner in SEATS]
    if winner := pairing.awarded or next(iter(absent), ""):
        wins |= {winner: need, OTHER[winner]: min(wins[OTHER[winner]], need - 1)}
        return Outcome(
            pairing.ending if pairing.awarded else "no-show", winner, wins["A"], wins["B"], draws
        )

    # Reopening the only match leaves no score for the report to have closed the pairing on.
    ending = pairing.ending if played or pairing.ending == "double-loss" else ""
    timed_out = ending == "time" or any(result.reason == "time" for result in played)
    lost_both = any(result.winner == "double-loss" for result in played)
    is_over = ending or timed_out or are_decisive(settings, played)
    if not is_over:
        kind = "open"
    elif ending == "double-loss":
        kind = "double-loss"
    elif wins["A"] != wins["B"]:
        return Outcome("win", max(SEATS, key=lambda seat: wins[seat]), wins["A"], wins["B"], draws)
    else:
        kind = (
            "double-loss"
            if lost_both or (timed_out and pairing.timeout == "double-loss")
            else "draw"
        )
    return Outcome(kind, "", wins["A"], wins["B"], draws)


class Progress:
    """A tournament together with its matches' results, and which of them have a replay."""

    def __init__(
        self,
        tournament: Tournament,
        results: Mapping[str, Result],
        logged: frozenset[str] = frozenset(),
        known: Mapping[str, Outcome] | None = None,
    ) -> None:
        """`known` has any outcomes that need not be worked out again."""
        known = known or {}
        self.tournament, self.results, self.logged = tournament, results, logged
        self.outcomes = {
            pairing.id: known.get(pairing.id) or outcome_in(tournament, pairing, results)
            for each in tournament.rounds
            for pairing in each.pairings
        }

    @cached_property
    def version(self) -> int:
        """A hash that changes with anything that the public sees. It holds in this process only."""
        tournament = self.tournament
        state = (
            tournament.head,
            tournament.changed,
            tournament.player_names.head,
            *tournament.matches,
        )
        return hash((*state, *self.results.items(), self.logged))

    def winner(self, pairing: Pairing) -> str | None:
        return {"A": pairing.a, "B": pairing.b}.get(self.outcomes[pairing.id].winner)

    @property
    def unfinished(self) -> list[Pairing]:
        pairings = (self.tournament.pairings[each] for each in self.outcomes)
        return [pairing for pairing in pairings if self.outcomes[pairing.id].kind == "open"]

    @property
    def drawn_in_knockout(self) -> list[int]:
        """The knockout tables that drew, and so have yet to say who goes through."""
        current = self.tournament.current
        pairings = current.pairings if current and current.cut else []
        return [pairing.table for pairing in pairings if self.outcomes[pairing.id].kind == "draw"]

    @property
    def wrongly_through(self) -> list[tuple[str, str]]:
        """Each player who played on but, after a late correction, lost; with who beat them."""
        return [
            (player, winner)
            for earlier, later in pairwise(each for each in self.tournament.rounds if each.cut)
            for through in [{player for pairing in later.pairings for player in pairing.players}]
            for pairing in earlier.pairings
            if (winner := self.winner(pairing))
            and winner not in {*through, *self.tournament.dropped}
            for player in pairing.players
            if player in through
        ]

    @property
    def champion(self) -> str | None:
        """The knockout's winner, or with no knockout the first player of a finished tournament."""
        current = None if self.tournament.void else self.tournament.current
        if current and current.cut:
            return self._last_one_in(current)
        return self.swiss[0].player if current and self.tournament.finished else None

    @property
    def is_won_by_walkover(self) -> bool:
        """Whether the champion had no final to play."""
        current = self.tournament.current
        if not (self.champion and current and current.cut):
            return False
        return len(current.pairings) > 1 or self.outcomes[current.pairings[0].id].kind == "walkover"

    def seed(self, player: str) -> int:
        """A player's Swiss rank when the knockout was paired; in format 1, their present rank."""
        stored = (each.seeds[player] for each in self.tournament.rounds if player in each.seeds)
        return next(stored, 0) or [standing.player for standing in self.swiss].index(player) + 1

    def _last_one_in(self, latest: Round) -> str | None:
        """A finished round's only winner, or the only one of its winners who has not dropped."""
        if any(self.outcomes[pairing.id].kind in ("open", "draw") for pairing in latest.pairings):
            return None
        winners = [winner for pairing in latest.pairings if (winner := self.winner(pairing))]
        left = [
            each for each in winners if each not in self.tournament.dropped or len(winners) == 1
        ]
        return left[0] if len(left) == 1 else None

    def scores(self, cut: bool) -> list[tuple[Score, str]]:
        """The Swiss or the knockout rounds' finished pairings, each with its kind."""
        return [
            (
                Score(
                    each.number,
                    pairing.a,
                    pairing.b,
                    outcome.wins_a,
                    outcome.wins_b,
                    outcome.draws,
                    both_lose=outcome.kind == "double-loss",
                ),
                outcome.kind,
            )
            for each in self.tournament.rounds
            for pairing in each.pairings
            if each.cut == cut
            and pairing.a
            and (outcome := self.outcomes[pairing.id]).kind != "open"
        ]

    @cached_property
    def swiss(self) -> list[Standing]:
        """The standings by the Swiss rounds alone. Complete ties are broken by a seeded lot."""
        tournament, seed = self.tournament, self.tournament.settings.seed
        players = sorted(tournament.entrants, key=lambda each: Random(f"{seed} {each}").random())
        scores = [score for score, _ in self.scores(cut=False)]
        return standings(scores, tournament.settings.tiebreakers, players)

    @cached_property
    def placings(self) -> list[Standing]:
        """The final order: by progress in the knockout, then by the Swiss standings."""
        reached = self._reached
        champion = self.champion if reached else None
        return sorted(self.swiss, key=lambda s: (s.player != champion, -reached.get(s.player, 0)))

    @cached_property
    def placed_by_lot(self) -> frozenset[str]:
        """The players of a finished tournament whom only the lot parts from a neighbour."""
        tiebreakers, reached = self.tournament.settings.tiebreakers, self._reached
        tied = set[str]()
        for a, b in pairwise(self.placings if self.tournament.finished else ()):
            is_level = reached.get(a.player) == reached.get(b.player)
            if is_level and merit(a, tiebreakers) == merit(b, tiebreakers):
                tied |= {a.player, b.player}
        return frozenset(tied)

    @cached_property
    def _reached(self) -> dict[str | None, int]:
        """How far each player has come in the knockout. More is further."""
        reached: dict[str | None, int] = {}
        for each in (each for each in self.tournament.rounds if each.cut):
            for pairing in each.pairings:
                reached |= dict.fromkeys(pairing.players, 2 * each.number)
                reached[self.winner(pairing)] = 2 * each.number + 1
        return reached
