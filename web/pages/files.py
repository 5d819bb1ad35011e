"""The site's script and styles, under an address that changes whenever any of them does."""

import gzip
import hashlib
import mimetypes
from functools import cache

from flask import Blueprint, Response, abort, url_for

from web.http.responses import takes_gzip
from web.views.bundling import STATIC, bundle

blueprint = Blueprint("files", __name__)
_A_YEAR = 365 * 86400
# A browser fetches six files at a time, so the recorder's style sheets are joined, in this order.
_JOINED_STYLES = {
    "board.css": ("board/cards.css", "board/board.css", "board/ending.css"),
    "recorder.css": (
        "steps.css",
        "defining/forms.css",
        "record/record.css",
        "record/tray.css",
        "record/my_hand.css",
        "record/catch_up.css",
        "video/video.css",
    ),
}


@cache
def site_files() -> dict[str, bytes]:
    """Give each file that is served, by name. All the modules are joined as `scripts.js`."""
    names = sorted(file.relative_to(STATIC).as_posix() for file in STATIC.rglob("*.*"))
    script = bundle(name for name in names if name.endswith(".js"))
    others = {name: (STATIC / name).read_bytes() for name in names if not name.endswith(".js")}
    styles = {
        name: b"".join(others[part] for part in parts) for name, parts in _JOINED_STYLES.items()
    }
    return {"scripts.js": script.encode(), **styles, **others}


@cache
def _gzipped(name: str) -> bytes:
    return gzip.compress(site_files()[name], mtime=0)


def file_names() -> list[str]:
    return list(site_files())


@cache
def files_version() -> str:
    return hashlib.blake2b(b"\0".join(site_files().values()), digest_size=5).hexdigest()


@blueprint.app_template_global()
def file_url(name: str) -> str:
    return url_for("files.versioned", version=files_version(), name=name)


@blueprint.get("/_ui/files/<version>/<path:name>")
def versioned(version: str, name: str) -> Response:
    """Answer with a file. A page from before an upgrade gets the present one, not to be kept."""
    if name not in site_files():
        abort(404)
    response = Response(site_files()[name], mimetype=mimetypes.guess_type(name)[0])
    if takes_gzip():
        response.set_data(_gzipped(name))
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    if version == files_version():
        response.headers["Cache-Control"] = f"public, max-age={_A_YEAR}, immutable"
    return response
