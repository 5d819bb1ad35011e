"""The site's scripts and styles, under an address that changes whenever any of them does."""

import hashlib
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, current_app, url_for

blueprint = Blueprint("files", __name__)
_FOLDER = Path(__file__).parent.with_name("static")
_A_YEAR = 365 * 86400


@cache
def file_names() -> list[str]:
    return sorted(file.relative_to(_FOLDER).as_posix() for file in _FOLDER.rglob("*.*"))


@cache
def files_version() -> str:
    contents = b"\0".join((_FOLDER / name).read_bytes() for name in file_names())
    return hashlib.blake2b(contents, digest_size=5).hexdigest()


@blueprint.app_template_global()
def file_url(name: str) -> str:
    """A module's relative imports keep the version."""
    return url_for("files.versioned", version=files_version(), name=name)


@blueprint.get("/_ui/files/<version>/<path:name>")
def versioned(version: str, name: str) -> Response:
    """A page from before an upgrade gets the present file, which is then not kept."""
    response = current_app.send_static_file(name)
    if version == files_version():
        response.headers["Cache-Control"] = f"public, max-age={_A_YEAR}, immutable"
    return response
