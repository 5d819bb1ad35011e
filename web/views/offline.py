"""A replay as one file that needs no server, with its styles and scripts gathered into it."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise, zip_longest
from typing import Any

from flask import current_app, render_template
from jinja2.utils import htmlsafe_json_dumps

from replay.match.audience import PUBLIC
from replay.match.replayed import ReplayedMatch
from schemas import limits
from schemas.games.spec import SEATS
from schemas.wording.messages import Message
from schemas.wording.phrases import word
from web.http.site import language
from web.views.bundling import STATIC, bundle
from web.views.lines import LineJson
from web.views.replay import ReplayView
from web.views.study import StudyJson
from web.views.variations import VariationJson


def static_text(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def styles(*names: str) -> str:
    """Give the text of the style sheets that every page has, and then of those named."""
    return "".join(static_text(f"{name}.css") for name in ("tokens", "site", *names))


def _changes(earlier: Mapping[str, Any], board: Mapping[str, Any]) -> dict[str, object]:
    """Most of a board is as it was a step earlier. replay/boards.js puts that back."""

    def changed(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, object]:
        return {key: value for key, value in new.items() if key not in old or old[key] != value}

    sides = {seat: changed(earlier.get(seat, {}), board[seat]) for seat in SEATS}
    return changed(earlier, board) | sides


def _packed(line: LineJson) -> dict[str, object]:
    boards = pairwise([line["start"], *(scene["board"] for scene in line["scenes"])])
    scenes = zip(line["scenes"], boards, strict=True)
    return {**line, "scenes": [{**scene, "board": _changes(*pair)} for scene, pair in scenes]}


def replay_file(
    view: ReplayedMatch,
    study: StudyJson | None = None,
    branches: Sequence[tuple[VariationJson, LineJson | None]] = (),
    about: Sequence[Message] = (),
    may_judge: bool | None = None,
) -> str:
    """One file that steps through the match. `about` says what kind of copy it is.

    It leaves out plotly, which is 5 MB, and the photos, which are not ours to pass on.
    """
    game = f"games/{view.header.game}"
    may_judge = view.may_be_judged_for(PUBLIC) if may_judge is None else may_judge
    replay = ReplayView(view, language()).json(may_judge)
    boards = [_changes(*pair) for pair in pairwise([{}, *replay["boards"]])]
    errors = [{**each, "line": _packed(each["line"])} for each in study["errors"]] if study else []
    packed: dict[str, object] = {
        **replay,
        "boards": boards,
        "study": study and {**study, "errors": errors},
    }

    script = bundle(["study/study.js", f"{game}.js"]).replace("</script", r"<\/script")

    def page(lines: Sequence[object]) -> str:
        shown = [{**saved, "line": line} for (saved, _), line in zip_longest(branches, lines)]
        return render_template(
            "replay_file.html",
            header=view.header,
            story=packed | {"branches": shown},
            about=[word(each, language(), view.header.players) for each in about],
            style=styles(
                "board/cards",
                "board/board",
                "board/ending",
                game,
                "steps",
                "replay/replay",
                "study/summary",
                "study/study",
            ),
            script=script,
        )

    # The saved lines for which there is no room are still there as text.
    bare, lines = page(()), [line and _packed(line) for _, line in branches]
    room = limits.COPY_BYTES - len(bare.encode())
    sizes = accumulate(
        len(htmlsafe_json_dumps(line, current_app.json.dumps).encode()) for line in lines
    )
    fitting = [line for line, size in zip(lines, sizes, strict=True) if size < room]
    return page(fitting) if any(fitting) else bare
