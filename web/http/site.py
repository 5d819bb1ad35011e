"""What every request shares: the open log, and the reader's language."""

import hashlib
import os
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import quote

from flask import current_app, g, request
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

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
from schemas.wording.phrases import LANGUAGES, phrases, word
from web.http.available import Available
from web.http.login_throttle import LoginThrottle
from web.http.proxy import Hosting
from web.http.rate_limits import RateLimits

FILES_ROUTE = "files.versioned"  # It needs no log and no language.


@dataclass(frozen=True)
class Site:
    """The state of one running application. `site()` gives it inside a request."""

    store: Store
    given_key: str  # The organiser's, if it replaces the one beside the log.
    demo: bool
    backups: Backups
    reviews: Reviews
    trials: Trials
    hosting: Hosting
    available: Available
    login_throttle: LoginThrottle = field(default_factory=LoginThrottle)
    rate_limits: RateLimits = field(default_factory=RateLimits)
    heavy_lock: threading.Lock = field(default_factory=threading.Lock)  # See heavy_work.py.
    heavy_places: threading.Semaphore = field(
        default_factory=lambda: threading.Semaphore(limits.STUDIES_WAITING)
    )
    uses_noted: dict[str, int] = field(default_factory=dict)  # Each player's key's last use.

    @property
    def is_example(self) -> bool:
        """Whether this is the site of an owner's example matches, which stay out of their log."""
        return self.demo and not self.available.other_devices


def site() -> Site:
    current: Site = g.get("example_site") or current_app.extensions["kifuda"]
    return current


def notice_restoring() -> None:
    """Reread the log if another process has restored a backup over it."""
    if request.endpoint != FILES_ROUTE:
        with suppress(StorageFailure):  # The Data page must still open on a damaged log.
            site().store.refresh()


def language() -> str:
    """Give the language that the address asks for, or else the browser's first that we speak."""
    if (asked := request.args.get("lang", "")) in LANGUAGES:
        return asked
    return _language_for(request.headers.get("Accept-Language", ""))


@lru_cache(maxsize=256)  # A phone sends the same header with every poll.
def _language_for(accepted: str) -> str:
    tags = (tag[:2].lower() for tag, q in parse_accept_header(accepted, LanguageAccept) if q)
    return next((tag for tag in tags if tag in LANGUAGES), LANGUAGES[0])


def own_path() -> str:
    """Give this request's path as a link must have it, under the site's root."""
    return request.script_root + quote(request.path)


def notation() -> str:
    """Give the language of a downloaded sheet. Only the URL sets it, so programs get English."""
    return "ja" if request.args.get("notation") == "ja" else "en"


def spec_of(game: str) -> GameSpec:
    if game not in SPECS:
        raise NotFound("unknown-game", name=excerpt(game), games=list(SPECS))
    return SPECS[game]


def phrase(code: str, /, **params: object) -> str:
    return word(say(wording_here(code), **params), language())


def wording_here(code: str) -> str:
    """Give the code; or with no other devices, that of its version in alone.toml, if any."""
    return code if site().available.other_devices else _alone(code, language())


def _alone(code: str, language: str) -> str:
    return f"alone.{code}" if f"alone.{code}" in phrases(language) else code


def script_words() -> Mapping[str, str]:
    """Give the phrases that the page's scripts use, by code."""
    return _script_words(language(), site().available.other_devices)


@cache
def _script_words(language: str, other_devices: bool) -> Mapping[str, str]:
    every = phrases(language)
    codes = (code for code in every if code.startswith(("word.", "js.")))
    return {code: every[code if other_devices else _alone(code, language)] for code in codes}


def log_mark(log: Path) -> str:
    """Give an id by which a server of this log is known, without giving its path away."""
    return hashlib.blake2b(os.fsencode(log.resolve()), digest_size=8).hexdigest()
