"""What every request shares: the open log, and the reader's language."""

import hashlib
import os
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from flask import current_app, request

from recorder.reviews.reviews import Reviews
from recorder.reviews.trials import Trials
from recorder.storage.database import StorageFailure
from recorder.storage.events import NotFound
from recorder.store import Store
from recorder.upkeep.backups import Backups
from schemas import limits
from schemas.games import SPECS
from schemas.games.spec import GameSpec
from schemas.text.typed import excerpt
from schemas.wording.messages import say
from schemas.wording.phrases import LANGUAGES, word
from web.http.hosting import Hosting
from web.http.login_throttle import LoginThrottle
from web.http.rate_limits import RateLimits

FILES = ("static", "files.versioned")  # The routes that need no log and no language.


@dataclass(frozen=True)
class Site:
    store: Store
    given_key: str  # The organiser's, if it replaces the one beside the log.
    demo: bool
    backups: Backups
    reviews: Reviews
    trials: Trials
    hosting: Hosting
    login_throttle: LoginThrottle = field(default_factory=LoginThrottle)
    rate_limits: RateLimits = field(default_factory=RateLimits)
    heavy_lock: threading.Lock = field(default_factory=threading.Lock)  # See heavy_work.py.
    heavy_places: threading.Semaphore = field(
        default_factory=lambda: threading.Semaphore(limits.STUDIES_WAITING)
    )
    uses_noted: dict[str, int] = field(default_factory=dict)  # When, by each player's key's id.


def site() -> Site:
    current: Site = current_app.extensions["kifuda"]
    return current


def notice_restoring() -> None:
    """Another server of the same log may have restored a backup."""
    if request.endpoint not in FILES:
        with suppress(StorageFailure):  # The Data page must still open on a damaged log.
            site().store.refresh()


def language() -> str:
    """Give the language that the address asks for, or else the browser's first that we speak."""
    asked = [
        request.args.get("lang"),
        *(tag[:2].lower() for tag, q in request.accept_languages if q),
    ]
    return next((each for each in asked if each and each in LANGUAGES), LANGUAGES[0])


def notation() -> str:
    """The language of a sheet. Only the address sets it, so that programs get English."""
    return "ja" if request.args.get("notation") == "ja" else "en"


def spec_of(game: str) -> GameSpec:
    if game not in SPECS:
        raise NotFound("unknown-game", name=excerpt(game), games=list(SPECS))
    return SPECS[game]


def phrase(code: str, /, **params: object) -> str:
    return word(say(code, **params), language())


def log_mark(log: Path) -> str:
    """Tells a server of this log from any other, without giving its path away."""
    return hashlib.blake2b(os.fsencode(log.resolve()), digest_size=8).hexdigest()
