"""Fills a log with simulated matches and tournaments, for trying the site."""

import datetime
from random import Random

from recorder.archive import Archive
from recorder.demo.tournaments import fill_tournaments
from recorder.storage.events import Request
from replay.engine.simulation import simulate
from replay.games import GAMES

_MATCHES_PER_GAME = 30
_WEEKS = 10


def fill_demo(archive: Archive) -> None:
    """Does nothing to a log that already holds matches."""
    today = datetime.date.today()
    dates = [(today - datetime.timedelta(weeks=ago)).isoformat() for ago in range(_WEEKS)][::-1]
    with archive.database.transaction():
        if len(archive.matches):
            return
        for game in GAMES.values():
            archive.cards.put(game.shape, list(game.bot.cards()), Request())
        leagues = [simulate(game, _MATCHES_PER_GAME, Random(game), dates) for game in GAMES]
        for matches in zip(*leagues, strict=True):
            for match in matches:
                archive.matches.add(match, Request())
        fill_tournaments(archive, today)
