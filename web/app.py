"""Puts the Flask application together."""

import mimetypes
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from flask import Flask, request, url_for
from flask.json.provider import DefaultJSONProvider

from recorder.reviews.processes import ProcessRunner
from recorder.reviews.queue import JobQueue, Runner
from recorder.reviews.reviews import Reviews
from recorder.reviews.trials import Trials
from recorder.storage.database import StorageFailure
from recorder.store import Store
from recorder.tournaments.entered_lists import close_older_lists
from recorder.upkeep.backups import Backups
from schemas import limits
from schemas.games import SPECS
from schemas.wording.phrases import LANGUAGES, word
from web.api import add_api
from web.http.authorisation import authorise
from web.http.available import EVERYTHING, Available
from web.http.errors import handle_errors
from web.http.examples import Examples
from web.http.phones import Phones, admit
from web.http.proxy import Hosting, behind_proxy
from web.http.responses import finish
from web.http.site import (
    FILES_ROUTE,
    Site,
    language,
    notice_restoring,
    own_path,
    phrase,
    script_words,
    site,
)
from web.pages import add_pages

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _Json(DefaultJSONProvider):
    ensure_ascii = False
    sort_keys = False


def build_app(
    log: Path,
    key: str | None,
    demo: bool,
    phones: Phones,
    hosting: Hosting,
    backups: Path | None = None,
) -> Flask:
    app = routed_app(phones, hosting, EVERYTHING)
    open_log(app, log, key, demo, hosting, backups, ProcessRunner(), EVERYTHING)
    return app


def open_log(
    app: Flask,
    log: Path,
    key: str | None,
    demo: bool,
    hosting: Hosting,
    backups: Path | None,
    runner: Runner,
    available: Available,
) -> None:
    """Give an application from `routed_app` the log that it serves."""
    store = Store(log, is_private=not available.other_devices)
    with suppress(StorageFailure):  # A damaged or read-only log is still served.
        store.pairings.settle_all()
        close_older_lists(store)
        if not available.other_devices:
            store.owner.begin()
    jobs = JobQueue(runner)
    kept, reviews = Backups(log, backups), Reviews(log, jobs)
    app.extensions["kifuda"] = Site(
        store, key or "", demo, kept, reviews, Trials(log, jobs), hosting, available
    )
    if not available.other_devices:
        app.before_request_funcs[None].insert(0, Examples(app.extensions["kifuda"]).choose_site)


def routed_app(phones: Phones, hosting: Hosting, available: Available) -> Flask:
    """The routes and templates, with no log yet. The phone edition keeps this between starts."""
    # Windows takes types from its registry, where any of these may be wrong.
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Flask("web", static_folder=None)  # pages/files.py serves the scripts and styles.
    app.json = _Json(app)
    app.config["MAX_CONTENT_LENGTH"] = limits.REQUEST_BYTES
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    app.jinja_env.globals.update(
        t=phrase,
        worded=lambda message: word(message, language()),
        games=list(SPECS),
        language=language,
        is_demo=lambda: site().demo,
        available=available,
        members=hosting.members,
        this_page=_this_page,
        script_words=script_words,
    )
    app.url_defaults(_keep_language)
    app.extensions["kifuda-phones"] = phones
    app.extensions["kifuda-available"] = available  # It decides which page is at the root.
    # Every request passes through these three in order, then its route, and then `finish`.
    app.before_request(admit)
    app.before_request(notice_restoring)
    app.before_request(authorise)
    app.after_request(finish)
    add_api(app)
    add_pages(app)
    handle_errors(app)
    if hosting.url:
        app.wsgi_app = behind_proxy(app.wsgi_app, hosting.url)  # type: ignore[assignment]
    return app


def _keep_language(endpoint: str, values: dict[str, Any]) -> None:
    """Carry a language that was chosen in the URL into every link."""
    if endpoint != FILES_ROUTE and request and request.args.get("lang") in LANGUAGES:
        values.setdefault("lang", request.args["lang"])


def _this_page(**changes: object) -> str:
    """Give this page's URL, with some of its query changed."""
    has_secret = "key" in request.args and request.endpoint != "statistics.card"
    if not request.endpoint or request.method != "GET" or has_secret:
        return url_for("matches.index", lang=changes.get("lang"))
    query = request.args.to_dict(flat=False) | {key: [str(new)] for key, new in changes.items()}
    return f"{own_path()}?{urlencode(query, doseq=True)}"
