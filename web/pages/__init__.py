"""The site's pages. Addresses under /_ui/ feed their scripts, and are private to Kifuda."""

from flask import Flask

from schemas.games import LEADERS, SPECS
from web.pages import (
    cards,
    connecting,
    copies,
    deck_advice,
    decks,
    files,
    installing,
    inviting,
    match_links,
    matches,
    owner,
    photos,
    players,
    practice,
    recording,
    replays,
    rounds,
    seasons,
    showing,
    signing_in,
    statistics,
    studying,
    tournaments,
    trials,
    upkeep,
    uploads,
)


def add_pages(app: Flask) -> None:
    app.jinja_env.globals.update(specs=SPECS, leaders=list(LEADERS))
    for pages in (
        matches,
        match_links,
        replays,
        showing,
        studying,
        practice,
        recording,
        rounds,
        connecting,
        cards,
        photos,
        decks,
        trials,
        deck_advice,
        statistics,
        tournaments,
        seasons,
        upkeep,
        signing_in,
        inviting,
        players,
        owner,
        copies,
        uploads,
        files,
        installing,
    ):
        app.register_blueprint(pages.blueprint)
