"""What every request shares: the open log, and the reader's language."""

from dataclasses import dataclass

from flask import current_app, request

from recorder._archive import Archive
from recorder._log import NotFound
from recorder._shelf import Shelf
from schemas._games import SHAPES
from schemas._messages import say
from schemas._shape import Shape
from schemas._text import excerpt
from schemas._wording import LANGUAGES, word


@dataclass(frozen=True)
class Site:
    archive: Archive
    organiser_key: str
    demo: bool
    shelf: Shelf


def site() -> Site:
    current: Site = current_app.extensions["kifuda"]
    return current


def language() -> str:
    if (asked := request.args.get("lang")) in LANGUAGES:
        return str(asked)
    for accepted, quality in request.accept_languages:
        if quality and accepted[:2].lower() in LANGUAGES:
            return accepted[:2].lower()
    return LANGUAGES[0]


def shape_of(game: str) -> Shape:
    if game not in SHAPES:
        raise NotFound("unknown-game", name=excerpt(game), games=list(SHAPES))
    return SHAPES[game]


def phrase(code: str, /, **params: object) -> str:
    return word(say(code, **params), language())
