"""A tournament as its pages and files show it: on the site, or published under any names."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from replay._tournaments.entries import deck_of
from replay._tournaments.outcomes import Progress
from replay._tournaments.standings import Standing
from replay._tournaments.state import Pairing
from schemas._cards import Catalogue
from schemas._deck_lists import DeckList
from schemas._tables import write_csv
from schemas._tournaments import TIEBREAKERS
from web._site import phrase


@dataclass
class TournamentView:
    progress: Progress
    cards: Catalogue
    player_url: Callable[[str], str]
    match_url: Callable[[str], str | None]
    rename: Callable[[str], str] = str
    sees_all: bool = False

    def __post_init__(self) -> None:
        self.tournament = self.progress.tournament
        self.settings = self.tournament.settings
        self.standing = {standing.player: standing for standing in self.progress.swiss}

    def name(self, player: str | None) -> str:
        return (
            self.rename(self.tournament.entries[player].name)
            if player
            else phrase("tournament.bye")
        )

    def deck(self, player: str) -> DeckList | None:
        """None while the list is closed to this reader."""
        is_shown = self.sees_all or self.settings.open_lists or self.tournament.finished
        return deck_of(self.tournament.entries[player], self.cards) if is_shown else None

    def outcome(self, pairing: Pairing) -> str:
        kind, winner, *score = self.progress.outcomes[pairing.id]
        shown = "–".join(map(str, score if score[2] else score[:2]))
        if kind == "open" and not any(score):
            return ""
        return phrase(
            f"outcome.{kind}",
            player=self.name(pairing.a if winner == "A" else pairing.b),
            score=shown,
        )

    def pairings_of(self, player: str) -> list[Pairing]:
        return [p for each in self.tournament.rounds for p in each.pairings if player in p.players]

    def opponents(self, standing: Standing) -> list[Standing]:
        return [self.standing[opponent] for opponent in standing.opponents]

    def standings_csv(self) -> bytes:
        counts = ("points", "wins", "losses", "draws")
        rows = (
            [rank, self.name(s.player), *(getattr(s, key) for key in counts)]
            + [round(float(getattr(s, key)), 7) for key in TIEBREAKERS]
            for rank, s in enumerate(self.progress.placings, 1)
        )
        return write_csv([["rank", "player", *counts, *TIEBREAKERS], *rows])

    def results_csv(self, cut: bool) -> bytes:
        """In the form that `kifuda standings` reads, so a knockout's rounds are kept apart."""
        return write_csv(self._results(cut))

    def _results(self, cut: bool) -> Iterator[Sequence[object]]:
        yield ["round", "player_a", "player_b", "wins_a", "wins_b", "draws", "ending"]
        for score, kind in self.progress.scores(cut):
            opponent = self.name(score.opponent) if score.opponent else "BYE"
            yield [
                score.round,
                self.name(score.player),
                opponent,
                score.wins,
                score.losses,
                score.draws,
                kind,
            ]

    def tables(self) -> dict[str, Callable[[], bytes]]:
        made = {"standings": self.standings_csv, "results": lambda: self.results_csv(cut=False)}
        has_cut = any(each.cut for each in self.tournament.rounds)
        return made | ({"knockout": lambda: self.results_csv(cut=True)} if has_cut else {})
