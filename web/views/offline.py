"""A replay as one file that needs no server, with its styles and scripts gathered into it."""

import re
from base64 import b64encode
from importlib.resources import files
from posixpath import dirname, join, normpath

from flask import render_template

from replay.match.audience import PUBLIC
from replay.match.replayed import ReplayedMatch
from web.http.site import language
from web.views.replay import ReplayView, missed_wins_json

_IMPORT = re.compile(r"""(from |import\()(["`])(\.\.?/[^"`]+)""")
_PREFIX = "kifuda/"


def static_text(name: str) -> str:
    return files("web").joinpath("static", *name.split("/")).read_text(encoding="utf-8")


def styles(*names: str) -> str:
    """Those of every page, and then these."""
    return "".join(static_text(f"{name}.css") for name in ("tokens", "site", *names))


def import_map(*entries: str) -> dict[str, dict[str, str]]:
    """Every module that the entries reach, as a data URL under the name `kifuda/PATH`.

    A relative import means nothing inside a data URL, so each is rewritten to such a name.
    """
    modules: dict[str, str] = {}
    waiting = list(entries)
    while waiting:
        name = waiting.pop()
        if _PREFIX + name not in modules and "${" not in name:  # A computed name must be an entry.
            source, imported = _with_names(name)
            modules[_PREFIX + name] = (
                f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
            )
            waiting += imported
    return {"imports": modules}


def _with_names(name: str) -> tuple[str, list[str]]:
    imported: list[str] = []

    def rewrite(found: re.Match[str]) -> str:
        imported.append(normpath(join(dirname(name), found[3])))
        return f"{found[1]}{found[2]}{_PREFIX}{imported[-1]}"

    return _IMPORT.sub(rewrite, static_text(name)), imported


def replay_file(view: ReplayedMatch) -> str:
    """One file that steps through the match.

    It leaves out the charts, whose library is 5 MB, and the photos, which are not ours to pass on.
    """
    game = f"games/{view.header.game}"
    story = ReplayView(view, language()).json(view.may_be_judged_for(PUBLIC))
    return render_template(
        "replay_file.html",
        header=view.header,
        story={**story, "missed": missed_wins_json(view, language())},
        style=styles("board/cards", "board/board", game, "steps", "replay/replay"),
        modules=import_map("replay/replay.js", f"{game}.js"),
    )
