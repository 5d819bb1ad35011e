"""One tournament or a season of them, as a zip of pages that open from disk or any web host."""

import io
import zipfile
from collections.abc import Callable, Iterator, Sequence
from random import SystemRandom

from flask import render_template

from recorder._statistics.of_cards import cards_figures
from recorder._statistics.of_game import game_figures
from recorder._statistics.report import selecting
from recorder._statistics.seats import seats_at, whole_matches
from replay._audience import PUBLIC
from replay._pseudonyms import under_pseudonyms
from replay._tournaments.outcomes import Progress
from schemas._games import SHAPES
from schemas._header import player_id
from web._offline import static_text
from web._pages.replays import replay_file
from web._pages.statistics import drawn
from web._site import phrase, site
from web._tournament_view import TournamentView

_File = tuple[str, str | bytes]


def published(tournament_ids: Sequence[str], hide_names: bool) -> bytes:
    """It holds only what anyone may see, so an unfinished tournament's secrets stay out."""
    season = [site().archive.tournaments.progress(each) for each in tournament_ids]
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in _files(season, _pseudonyms(season) if hide_names else None):
            archive.writestr(name, content)
    return out.getvalue()


def _pseudonyms(season: Sequence[Progress]) -> Callable[[str], str]:
    """Numbered by lot, since the order of entry or of the alphabet would give people away."""
    players = list({player for progress in season for player in progress.tournament.entries})
    SystemRandom().shuffle(players)
    numbers = {player: number for number, player in enumerate(players, 1)}
    return lambda name: phrase(
        "tournament.pseudonym", number=numbers.setdefault(player_id(name), len(numbers) + 1)
    )


def _files(season: Sequence[Progress], pseudonym: Callable[[str], str] | None) -> Iterator[_File]:
    yield (
        "style.css",
        "".join(static_text(f"{name}.css") for name in ("site", "statistics", "tournament")),
    )
    tournaments = [progress.tournament for progress in season]
    games = list(dict.fromkeys(each.settings.game for each in tournaments))
    yield (
        "index.html",
        render_template("published/index.html", tournaments=tournaments, of_games=games),
    )
    for progress in season:
        yield from _of_tournament(progress, pseudonym)
    ids = [match for progress in season for match in _matches(progress)]
    for game in games:
        with selecting(site().archive, (("game", game),)) as chosen:
            numbers = [chosen.index.entries[match].number for match in ids]
            chosen.seats &= whole_matches(seats_at(2 * number for number in numbers))
            chosen.counted &= chosen.seats
            figures = drawn(chosen, game_figures(SHAPES[game]) | cards_figures(SHAPES[game]))
        yield (
            f"statistics-{game}.html",
            render_template("published/statistics.html", game=game, **figures),
        )


def _matches(progress: Progress) -> list[str]:
    return [m for each in progress.tournament.rounds for p in each.pairings for m in p.matches]


def _of_tournament(progress: Progress, pseudonym: Callable[[str], str] | None) -> Iterator[_File]:
    archive, settings, logged = site().archive, progress.tournament.settings, set()
    for match_id in _matches(progress):
        match = archive.matches.get(match_id, remember=False).seen_by(PUBLIC)
        if match.frames:
            logged.add(match_id)
            yield (
                f"replays/{match_id}.html",
                replay_file(under_pseudonyms(match, pseudonym) if pseudonym else match),
            )
    # A player's id is made from their name, so their page goes by their rank instead.
    ranks = {standing.player: rank for rank, standing in enumerate(progress.placings, 1)}
    view = TournamentView(
        progress,
        archive.catalogue(SHAPES[settings.game]),
        player_url=lambda player: f"{settings.id}-player-{ranks[player]}.html",
        match_url=lambda match_id: f"replays/{match_id}.html" if match_id in logged else None,
        rename=pseudonym or str,
    )
    yield f"{settings.id}.html", render_template("published/tournament.html", view=view)
    yield from ((f"{settings.id}-{name}.csv", write()) for name, write in view.tables().items())
    for player in ranks:
        yield (
            view.player_url(player),
            render_template("published/player.html", view=view, player=player),
        )
