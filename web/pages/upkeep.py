"""The organiser's buttons for the log: back up, restore, export, merge, check."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any, NotRequired, TypedDict

from flask import Blueprint, Response, render_template, request, send_file, url_for

from recorder.exchange import conflicts, event_merging
from recorder.exchange.event_files import event_lines
from recorder.exchange.importing import Imported
from recorder.exchange.intake import import_file
from recorder.exchange.merging import Merged
from recorder.upkeep.backups import EVERY_MINUTES, REPLACED, SAVED
from recorder.upkeep.copies import back_up, failing_as, has_sound_pages, restore_open, scratch_file
from recorder.upkeep.verifying import verify
from replay.editing.sheet_writer import write_sheets
from schemas import limits
from schemas.model.events import CHOICES
from schemas.wording.messages import Message, say
from schemas.wording.phrases import word
from schemas.wording.refusals import Problem, Refusal
from web.http.errors import ProblemJson, problem_json
from web.http.responses import download
from web.http.site import language, log_mark, notation, site

blueprint = Blueprint("upkeep", __name__)
_PROBLEMS_SHOWN = 50


class _Notice(TypedDict):
    """What the page says when a button has done its work."""

    message: str
    warnings: list[ProblemJson]
    download: NotRequired[str]


@blueprint.get("/_ui/log")
def which_log() -> str:
    return log_mark(site().archive.database.path)


@blueprint.get("/upkeep")
def index() -> str:
    try:
        found, failure = (
            conflicts.list_conflicts(site().archive, language(), notation=language()),
            site().backups.failure,
        )
    except Refusal as refusal:  # A damaged log is when this page is needed most.
        found, failure = [], refusal
    return render_template(
        "upkeep.html",
        log=site().archive.database.path,
        backups=site().backups,
        failure=failure,
        minutes=EVERY_MINUTES,
        conflicts=found,
    )


def _notice(message: Message, warnings: Iterable[Problem] = ()) -> _Notice:
    shown = list(map(problem_json, warnings))[:_PROBLEMS_SHOWN]
    return {"message": word(message, language()), "warnings": shown}


@contextmanager
def _uploaded() -> Iterator[Path]:
    """The request's body, as a file beside the log."""
    request.max_content_length = limits.UPLOAD_BYTES
    with failing_as("copy-failed"), scratch_file(site().archive.database.path.parent) as path:
        with path.open("wb") as file:
            shutil.copyfileobj(request.stream, file)
        yield path


@blueprint.post("/_ui/upkeep/backups")
def save_backup() -> _Notice:
    back_up(site().archive, path := site().backups.new_path(SAVED))
    address = url_for("upkeep.backup", name=path.name)
    warnings = [] if has_sound_pages(path) else [Problem(say("backup-of-damage"))]
    return _notice(say("backed-up", path=path), warnings) | {"download": address}


@blueprint.get("/_ui/upkeep/backups/<name>")
def backup(name: str) -> Response:
    return _sent(site().backups.named(name).absolute(), "application/vnd.sqlite3", name)


def _sent(file: Any, mimetype: str, name: str) -> Response:
    response = send_file(file, mimetype, as_attachment=True, download_name=name)
    response.headers["Cache-Control"] = "no-store"
    return response


def _restore(source: Path) -> _Notice:
    aside = site().backups.new_path(REPLACED)
    restore_open(site().archive, source, aside)
    site().backups.failure = None  # It was about the log that has now been replaced.
    return _notice(say("upkeep.restored", name=aside.name))


@blueprint.post("/_ui/upkeep/backups/<name>/restore")
def restore_listed(name: str) -> _Notice:
    return _restore(site().backups.named(name))


@blueprint.post("/_ui/upkeep/restore")
def restore_upload() -> _Notice:
    with _uploaded() as path:
        return _restore(path)


def _import(source: Path) -> _Notice:
    return _told(import_file(site().archive, source))


def _told(done: Imported | Merged) -> _Notice:
    # The page lists the conflicts itself, with buttons in place of a command.
    return _notice(done.summary, (w for w in done.warnings if w.message.code != "both-changed"))


@blueprint.post("/_ui/upkeep/backups/<name>/import")
def import_listed(name: str) -> _Notice:
    return _import(site().backups.named(name))


@blueprint.post("/_ui/upkeep/import")
def import_upload() -> _Notice:
    with _uploaded() as path:
        return _import(path)


@blueprint.post("/_ui/upkeep/event/preview")
def preview_event() -> dict[str, object]:
    with _uploaded() as path:
        found = event_merging.preview_event(site().archive, path)
    counts = vars(found.merged) | {"warnings": list(map(problem_json, found.merged.warnings))}
    newcomers = [each._asdict() for each in found.newcomers]
    return found._asdict() | {"merged": counts, "newcomers": newcomers}


@blueprint.post("/_ui/upkeep/event")
def merge_event() -> _Notice:
    """The query gives each newcomer's id, with that of the player who they are."""
    with _uploaded() as path:
        return _told(event_merging.merge_event(site().archive, path, request.args).merged)


@blueprint.get("/_ui/upkeep/export.<any(kifuda, jsonl):form>")
def export(form: str) -> Response:
    """Written out first, so that a failure is an error and not a file that ends early."""
    archive = site().archive
    texts = (
        event_lines(archive.log) if form == "jsonl" else write_sheets(archive.matches, notation())
    )
    with failing_as("copy-failed"):
        # The response closes it, which deletes it.
        file = tempfile.TemporaryFile(dir=archive.database.path.parent)  # noqa: SIM115
        file.writelines(text.encode() for text in texts)
        file.seek(0)
    return _sent(file, "text/plain", f"kifuda-{date.today()}.{form}")


@blueprint.post("/_ui/upkeep/verify")
def check() -> _Notice:
    archive = site().archive
    faults = list(verify(archive))
    if faults and all(fault.code == "projection-differs" for fault in faults):
        archive.projections.rebuild(archive.matches)
        return _notice(say("rebuilt", count=len(archive.matches)))
    if faults:
        raise Refusal.of(map(Problem, faults[:_PROBLEMS_SHOWN]))
    return _notice(say("log-sound", count=len(archive.matches)))


@blueprint.get("/_ui/upkeep/conflicts/<conflict_id>")
def other_version(conflict_id: str) -> Response:
    found = conflicts.conflict_called(site().archive, conflict_id, language())
    suffix = "kifuda" if found.subject == "match" else "txt"
    return download(found.theirs, "text/plain", f"{found.id}.{suffix}")


@blueprint.post(f"/_ui/upkeep/conflicts/<conflict_id>/<any({', '.join(CHOICES)}):kept>")
def settle(conflict_id: str, kept: str) -> _Notice:
    conflicts.settle(site().archive, conflict_id, kept)
    return _notice(say(f"upkeep.kept-{kept}"))
