"""A tournament as its pages and files show it: on the site, or published under any names."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from flask import url_for

from recorder.tournaments.entered_lists import is_list_closed
from replay.match.pseudonyms import Pseudonyms
from replay.tournaments.entries import deck_of, entrant_for
from replay.tournaments.knockout import rounds_to_come
from replay.tournaments.outcomes import Progress
from replay.tournaments.standings import Standing
from replay.tournaments.state import Outcome, Pair, Pairing, Round
from replay.tournaments.wording import outcome_message
from schemas.files.deck_lists import DeckList
from schemas.files.table_writing import write_csv
from schemas.games import SPECS
from schemas.model.cards import Catalogue
from schemas.model.tournaments import TIEBREAKERS
from schemas.wording.phrases import word
from web.http.site import language, phrase, site

_STAGES = {1: "final", 2: "semi-finals", 4: "quarter-finals"}


@dataclass
class TournamentView:
    progress: Progress
    cards: Catalogue
    player_url: Callable[[str], str]
    match_url: Callable[[str], str]
    hidden: Pseudonyms | None = None
    sees_all: bool = False
    title: str = ""  # In place of the tournament's name.

    def __post_init__(self) -> None:
        self.tournament = self.progress.tournament
        settings = self.tournament.settings
        self.settings = settings._replace(name=self.title or settings.name)
        self.has_swiss = any(not each.cut for each in self.tournament.rounds)

    @cached_property
    def standing(self) -> dict[str, Standing]:
        return {standing.player: standing for standing in self.progress.swiss}

    @cached_property
    def readable(self) -> frozenset[str]:
        """The players whose lists and decks' names this reader may see."""
        tournament = self.tournament
        if self.sees_all:
            return frozenset(tournament.entries)
        if not (tournament.settings.open_lists or tournament.finished):
            return frozenset()
        return frozenset(
            player
            for player, entry in tournament.entries.items()
            if not is_list_closed(site().store, tournament, entry)
        )

    def shown_as(self, person: str, name: str) -> str:
        return self.hidden.name(person) if self.hidden else name

    def name(self, player: str) -> str:
        if self.hidden:
            return self.hidden.name(self.tournament.person_of(player))
        return self.tournament.labels[player]

    def foremost(self) -> list[str]:
        """The names of the first few players in the standings."""
        return [self.name(each.player) for each in self.progress.placings[:4]]

    def deck(self, player: str) -> DeckList | None:
        """None while the list is closed to this reader."""
        return (
            deck_of(self.tournament.entries[player], self.cards)
            if player in self.readable
            else None
        )

    def archetype(self, player: str) -> str:
        if player not in self.readable:
            return ""
        name = entrant_for(self.tournament.entries[player], self.cards).archetype
        return self.hidden.deck(name) if self.hidden else name

    def stage(self, pairings: int) -> str:
        """The name of a knockout round of so many pairings."""
        return phrase(f"js.stage-{_STAGES.get(pairings, 'last')}", count=2 * pairings)

    def round_name(self, shown: Round) -> str:
        if shown.cut:
            return self.stage(len(shown.pairings))
        return phrase("tournament.round", number=shown.number)

    def next_stage(self) -> str:
        return self.stage((len(self.tournament.rounds[-1].pairings) + 1) // 2)

    def bracket(self) -> list[Sequence[tuple[Pair, Pairing | None]]]:
        """Each knockout round's places, with the pairing once it has been announced."""
        rounds = [each for each in self.tournament.rounds if each.cut]
        to_come = rounds_to_come(rounds[-1], self.progress.winner) if rounds else []
        return [
            *([((p.a, p.b), p) for p in each.pairings] for each in rounds),
            *([(pair, None) for pair in pairs] for pairs in to_come),
        ]

    def outcome(self, pairing: Pairing) -> str:
        outcome = self.progress.outcomes[pairing.id]
        is_blank = outcome == Outcome("open")
        return "" if is_blank else self.in_words(pairing, outcome, pairing.ending)

    def in_words(self, pairing: Pairing, outcome: Outcome, ending: str = "") -> str:
        names = list(map(self.name, pairing.players))
        return word(outcome_message(outcome, names, self.settings.best_of, ending), language())

    def deck_names(self) -> list[str]:
        """As the entries have them, whoever may see them."""
        entries = self.tournament.entries.values()
        return sorted({entrant_for(entry, self.cards).archetype for entry in entries} - {""})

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


def view_on_site(progress: Progress, sees_all: bool = False) -> TournamentView:
    """A tournament under its players' own names, with links to the site's pages."""
    settings = progress.tournament.settings
    return TournamentView(
        progress,
        site().store.catalogue(SPECS[settings.game]),
        player_url=lambda each: url_for(
            "tournaments.player", tournament_id=settings.id, player=each
        ),
        match_url=lambda match_id: url_for("replays.replay", match_id=match_id),
        sees_all=sees_all,
    )
