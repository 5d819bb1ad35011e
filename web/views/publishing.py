"""One tournament or a season of them, as a zip of pages that open from disk or any web host."""

import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from random import SystemRandom

from flask import render_template

from recorder.projections import MatchRow, seat_in
from recorder.statistics.of_cards import cards_figures
from recorder.statistics.of_game import game_figures
from recorder.statistics.seats import seats_at, whole_matches
from replay.match.audience import PUBLIC
from replay.match.pseudonyms import Pseudonyms, without_names
from replay.tournaments.outcomes import Progress
from replay.tournaments.seasons import season_records
from replay.tournaments.state import Tournament
from schemas.games import SPECS
from schemas.games.spec import SEATS
from schemas.model.header import Entrant
from schemas.text.spelling import fold
from schemas.wording.refusals import Refusal
from web.http.site import language, phrase, site
from web.views.figures import as_text, built, drawn
from web.views.offline import replay_file, styles
from web.views.tournament import TournamentView

_File = tuple[str, str | bytes]
_Rows = Sequence[MatchRow]


def suggested_title(tournament: Tournament) -> str:
    """The tournament's name without its players' names, for the organiser to edit."""
    entries = (*tournament.entries.values(), *tournament.typed.values())
    return without_names(tournament.settings.name, {entry.name for entry in entries})


def published(
    tournament_ids: Sequence[str],
    hide_names: bool,
    kept_decks: Sequence[str],
    titles: Mapping[str, str] = {},
) -> bytes:
    """It holds only what anyone may see, so an unfinished tournament's secrets stay out.

    With names replaced, `titles` has the name to publish for each tournament, by its id.
    """
    store = site().store
    season = [store.tournaments.progress(each) for each in tournament_ids]
    if any(each.tournament.void for each in season):
        raise Refusal("tournament-void")
    # A score that was changed can leave a match with neither moves nor a result.
    played = (
        [
            match
            for match in each.tournament.matches
            if match in each.results or match in each.logged
        ]
        for each in season
    )
    rows = [row for matches in played for row in store.projections.rows(matches)]
    hidden = _pseudonyms(season, rows, kept_decks) if hide_names else None
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as pages:
        for name, content in _files(season, rows, hidden, titles):
            pages.writestr(name, content)
    return out.getvalue()


def _pseudonyms(season: Sequence[Progress], rows: _Rows, kept_decks: Sequence[str]) -> Pseudonyms:
    views, player_names = (
        [_view(each, None, {}) for each in season],
        site().store.players.player_names(),
    )
    seats = [seat_in(row, seat) for row in rows for seat in SEATS]  # As amended.
    names = [entry.name for view in views for entry in view.tournament.entries.values()]
    names += [player_names.present(Entrant(seat.name, seat.player)).name for seat in seats]
    typed = [entry.name for view in views for entry in view.tournament.typed.values()]
    people = [view.tournament.person_of(each) for view in views for each in view.tournament.entries]
    people += [player_names.person(seat.player) for seat in seats]
    decks = [
        *(name for view in views for name in view.deck_names()),
        *(s.archetype or "" for s in seats),
    ]
    return Pseudonyms(
        people,
        [*names, *typed, *(seat.name for seat in seats)],
        [name for name in decks if fold(name) not in map(fold, kept_decks)],
        lambda of, number: phrase(f"tournament.pseudonym-{of}", number=number),
        SystemRandom(),
    )


def _files(
    season: Sequence[Progress], rows: _Rows, hidden: Pseudonyms | None, titles: Mapping[str, str]
) -> Iterator[_File]:
    yield "style.css", styles("statistics", "tournament")
    views = [_view(progress, hidden, titles) for progress in season]
    games = list(dict.fromkeys(view.settings.game for view in views))
    records = season_records(season) if len(season) > 1 else []
    index = render_template("published/index.html", views=views, of_games=games, records=records)
    yield "index.html", index
    for view in views:
        yield from _of_tournament(view, hidden)
    for game in games:
        yield f"statistics-{game}.html", _statistics(game, rows, hidden)


def _view(
    progress: Progress, hidden: Pseudonyms | None, titles: Mapping[str, str]
) -> TournamentView:
    settings = progress.tournament.settings
    # A player's id is made from their name, so their page goes by their rank instead.
    ranks = {standing.player: rank for rank, standing in enumerate(progress.placings, 1)}
    return TournamentView(
        progress,
        site().store.catalogue(SPECS[settings.game]),
        player_url=lambda player: f"{settings.id}-player-{ranks[player]}.html",
        match_url=lambda match_id: f"replays/{match_id}.html",
        hidden=hidden,
        title=titles.get(settings.id, "").strip() or hidden.text(settings.name) if hidden else "",
    )


def _of_tournament(view: TournamentView, hidden: Pseudonyms | None) -> Iterator[_File]:
    stem = view.settings.id
    yield f"{stem}.html", render_template("published/tournament.html", view=view)
    yield from ((f"{stem}-{name}.csv", write()) for name, write in view.tables().items())
    for player in view.standing:
        page = render_template("published/player.html", view=view, player=player)
        yield view.player_url(player), page
    for match_id in (each for each in view.tournament.matches if each in view.progress.logged):
        match = site().store.matches.get(match_id, remember=False).seen_by(PUBLIC)
        yield (
            view.match_url(match_id),
            replay_file(hidden.match(match, view.settings.name) if hidden else match),
        )


def _statistics(game: str, rows: _Rows, hidden: Pseudonyms | None) -> str:
    with site().store.selecting((("game", game),)) as chosen:
        numbers = [chosen.index.matches[row["id"]].number for row in rows]
        chosen.seats &= whole_matches(seats_at(2 * number for number in numbers))
        chosen.counted &= chosen.seats
        builders = game_figures(SPECS[game]) | cards_figures(SPECS[game])
        figures = drawn(chosen, built(chosen, builders))

    def text(value: object) -> str:
        return (
            hidden.deck(value) if hidden and isinstance(value, str) else as_text(value, language())
        )

    return render_template("published/statistics.html", game=game, **figures | {"text": text})
