"""One tournament or a season of them, as a zip of pages that open from disk or any web host."""

import io
import time
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from random import SystemRandom

from flask import render_template

from recorder.projections import MatchRow, seat_in
from recorder.reviews.queue import Unavailable
from recorder.reviews.reviews import Pending
from recorder.statistics.of_cards import cards_figures
from recorder.statistics.of_game import game_figures
from recorder.statistics.seats import seats_at, whole_matches
from replay.match.audience import PUBLIC
from replay.match.pseudonyms import Pseudonyms, without_names
from replay.match.replayed import ReplayedMatch
from replay.tournaments.outcomes import Progress
from replay.tournaments.state import Tournament
from schemas.games import SPECS
from schemas.games.spec import SEATS
from schemas.model.header import Entrant
from schemas.model.seasons import Season
from schemas.text.spelling import fold
from web.http.site import language, phrase, site
from web.views.figures import as_text, built, drawn
from web.views.offline import replay_file, styles
from web.views.season import SeasonView
from web.views.study import StudyView, ask_review, review_in
from web.views.tournament import TournamentView

_File = tuple[str, str | bytes]
_Rows = Sequence[MatchRow]
_COPY = "published"  # Tells these reviews in the queue from the organiser's own of the same match.
_QUEUED_AT_ONCE = 3


def suggested_title(name: str, tournaments: Iterable[Tournament]) -> str:
    """A name without those of the tournaments' players, for the organiser to edit."""
    entries = (e for each in tournaments for e in (*each.entries.values(), *each.typed.values()))
    return without_names(name, {entry.name for entry in entries})


def _logged(progress: Progress) -> list[str]:
    """The ids of a tournament's matches that have moves to show."""
    return [each for each in progress.tournament.matches if each in progress.logged]


def _is_reviewed(match: ReplayedMatch) -> bool:
    return match.may_be_judged_for(PUBLIC) and bool(match.start.game.engine_spec)


def review_next(events: Sequence[Progress], done: int) -> tuple[int, int]:
    """Queue a few of the reviews that the pages lack, past the first `done` matches.

    It gives how many matches are now done, and of how many. A few at a time leave room in the
    queue for the players' own.
    """
    ids = [match_id for each in events for match_id in _logged(each)]
    waiting = (at for at in range(done, len(ids)) if _awaits_review(ids[at]))
    return min(islice(waiting, _QUEUED_AT_ONCE), default=len(ids)), len(ids)


def _awaits_review(match_id: str) -> bool:
    """Asks for the review. One that the engine has failed to make is not waited for."""
    match = site().store.matches.get(match_id, remember=False)
    try:
        return _is_reviewed(match) and isinstance(ask_review(match.seen_by(PUBLIC), _COPY), Pending)
    except Unavailable as refusal:
        return refusal.code != "review-failed"


def published(
    season: Season,
    events: Sequence[Progress],
    hide_names: bool,
    kept_decks: Sequence[str],
    titles: Mapping[str, str],
) -> bytes:
    """A zip of pages with only what anyone may see, so an unfinished event's secrets stay out.

    With names replaced, `titles` has the name to publish for the season and for each tournament.
    """
    # A score that was changed can leave a match with neither moves nor a result.
    played = (
        [
            match
            for match in each.tournament.matches
            if match in each.results or match in each.logged
        ]
        for each in events
    )
    rows = [row for matches in played for row in site().store.projections.rows(matches)]
    hidden = _pseudonyms(events, rows, kept_decks) if hide_names else None
    if hidden:
        season = season._replace(name=titles[season.id].strip() or hidden.text(season.name))
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as pages:
        for name, content in _files(season, events, rows, hidden, titles):
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            entry.external_attr = 0o644 << 16  # A web server reads them as another user.
            pages.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def _pseudonyms(events: Sequence[Progress], rows: _Rows, kept_decks: Sequence[str]) -> Pseudonyms:
    views, player_names = (
        [_view(each, None, {}) for each in events],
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
    season: Season,
    events: Sequence[Progress],
    rows: _Rows,
    hidden: Pseudonyms | None,
    titles: Mapping[str, str],
) -> Iterator[_File]:
    yield "style.css", styles("statistics", "tournament")
    views = [_view(progress, hidden, titles) for progress in events]
    games = list(dict.fromkeys(view.settings.game for view in views))
    index = render_template(
        "published/index.html",
        shown=SeasonView(season, views, lambda each: f"{each}.html"),
        is_season=bool(season.id) or len(events) > 1,
        of_games=games,
    )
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
    for match_id in _logged(view.progress):
        match = site().store.matches.get(match_id, remember=False)
        seen = match.seen_by(PUBLIC)
        review = site().reviews.ready(seen) if _is_reviewed(match) else None
        shown = hidden.match(seen, view.settings.name) if hidden else seen
        study = StudyView(shown, review_in(review), language()).json() if review else None
        yield view.match_url(match_id), replay_file(shown, study)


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
