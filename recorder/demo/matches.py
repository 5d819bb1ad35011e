"""Fills a log with simulated matches and tournaments, for trying the site."""

import datetime
from collections.abc import Mapping, Sequence

from recorder.demo.shipped import match_from, shipped
from recorder.demo.tournaments import Meet, fill_tournaments
from recorder.reviews.kept import KeptReviews
from recorder.storage.events import Request
from recorder.store import Store
from replay.games import GAMES

_WEEKS = 10


def fill_demo(store: Store) -> None:
    """Does nothing to a log that already holds matches."""
    with store.database.transaction():
        if len(store.matches):
            return
        played = shipped()
        sheets = {game: iter(each) for game, each in played.meetings.items()}
        fill_with(store, played.league, lambda game, decks: next(sheets[game.spec.name]))
    kept = KeptReviews(store.database.path)
    for key, review in played.reviews.items():
        kept.put(key, review.encode())


def fill_with(store: Store, league: Mapping[str, Sequence[str]], meet: Meet) -> None:
    """The league's matches spread evenly over the last weeks."""
    today, games = datetime.date.today(), [GAMES[name] for name in league]
    for game in games:
        store.cards.put(game.spec, list(game.bot.cards()), Request())
    rounds = list(zip(*league.values(), strict=True))
    for number, sheets in enumerate(rounds):
        date = today - datetime.timedelta(weeks=_WEEKS - 1 - number * _WEEKS // len(rounds))
        for game, sheet in zip(games, sheets, strict=True):
            match = match_from(sheet, store.catalogue(game.spec), date.isoformat())
            store.matches.add(match, Request())
    fill_tournaments(store, games, today, meet)
