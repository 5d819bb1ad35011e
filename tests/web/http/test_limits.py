"""Input at a limit is taken, and just past it is refused with a message that names the limit.

Wrong keys have a file of their own.
"""

import io
import json
import tomllib
import zipfile
from base64 import b64encode

import pytest
import python_calamine
import xlsxwriter
from flask import request

from schemas import Refusal, limits
from schemas.files.table_writing import write_xlsx
from schemas.notation.sheets import read_sheet
from tests.sheets import sheet
from web.http.rights import RIGHT_OF

CHUNKED = {"wsgi.input_terminated": True, "HTTP_TRANSFER_ENCODING": "chunked"}


def post(organiser, path, **body):
    return organiser.http.post(path, json=body, headers=organiser.headers)


def new_match(organiser, lines="", header=""):
    return organiser.post("/api/matches", sheet=sheet("kds", lines, header))


def on_match(organiser, route, **body):
    return organiser.send(organiser.create(sheet("kds")), route, **body)


def card_set(organiser, content):
    body = {"text": content} if isinstance(content, str) else {"file": b64encode(content).decode()}
    return post(organiser, "/api/cards/umi/sets/check", **body)


def scripted(organiser, effects):
    return new_match(organiser, header=f"card: 新人, 1, 1, {{ on_entry = [{effects}] }}")


def players(organiser, count):
    event = organiser.post("/api/tournaments", name="Cup", game="kds").json["id"]
    names = "\n".join(f"Bot {number}" for number in range(count))
    return organiser.post(f"/api/tournaments/{event}/players", text=names)


def season(organiser, count):
    events = (organiser.post("/api/tournaments", name="Cup", game="kds") for _ in range(count))
    return organiser.post("/api/seasons", name="Winter", add=[each.json["id"] for each in events])


def workbook_as_far_as(row, column):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        cells = book.add_worksheet()
        cells.write_row(0, 0, ["name", "power"])
        cells.write_row(1, 0, ["タコ", 1])
        cells.write(row - 1, column - 1, " ")
    return out.getvalue()


def padded(size):
    return json.dumps({"game": "kds", "text": "金野"}).encode().ljust(size)


SENDERS = {
    "REQUEST_BYTES": lambda o, n: o.http.post("/api/decks/check", data=padded(n)),
    "LINE_LENGTH": lambda o, n: on_match(o, "events", line="A" + "start".rjust(n - 1)),
    "NAME_LENGTH": lambda o, n: new_match(o, header="event: " + "名" * n),
    "NOTE_LENGTH": lambda o, n: on_match(o, "notes", step=0, text="あ" * n),
    "KEY_LENGTH": lambda o, n: on_match(o, "events", line="A start", key="k" * n),
    "VIDEO_SECONDS": lambda o, n: on_match(o, "events", line="A start", at=n),
    "MISSED_TURNS": lambda o, n: o.send(
        o.create(sheet("umi", "A start")), "catch-up", wanted={"turn": 1 + n}
    ),
    "STEPS": lambda o, n: new_match(o, "A set skill > 1\n" * n),
    "DECK_SIZE": lambda o, n: new_match(o, header=f"size A: {n}"),
    "CARDS": lambda o, n: card_set(o, "".join(f"魚{number}, 1\n" for number in range(n))),
    "CELLS": lambda o, n: card_set(o, workbook_as_far_as(-(-n // 1000), 1000)),
    "ROWS": lambda o, n: card_set(o, "タコ, 1" + "\n" * n),
    "PLAYERS": players,
    "SEASON_EVENTS": season,
    "STREAM_DELAY_SECONDS": lambda o, n: o.get(
        f"/_ui/matches/{o.create(sheet('kds'))}/stream?delay={n}"
    ),
    "NUMBER": lambda o, n: new_match(o, header=f"card: 新人, {n}, 1"),
    "SCRIPT_DEPTH": lambda o, n: scripted(
        o, "{ janken = { win = [" * (n - 1) + "{ draw = 1 }" + "] } }" * (n - 1)
    ),
    "SCRIPT_EFFECTS": lambda o, n: scripted(o, ", ".join(["{ draw = 1 }"] * n)),
}
TESTED_APART = {"FILE_BYTES", "WORKBOOK_BYTES", "NESTING", "PROBLEMS", "EFFECTS_PER_ACTION"}
TESTED_APART |= {"UPLOAD_BYTES", "WRONG_KEYS", "WRONG_KEY_SECONDS"}
TESTED_APART |= {"PHOTO_BYTES", "PHOTO_PIXELS", "JUDGED_IN_PLAY", "REVIEWS_WAITING"}
TESTED_APART |= {"TRIED_STEPS", "SEARCH_SECONDS", "STUDIES_WAITING", "VARIATIONS", "TRIALS_WAITING"}
TESTED_APART |= {"COPY_BYTES", "DEVICES", "OWN_REVIEWS_WAITING", "NOTES", "SIGN_INS"}
TESTED_APART |= {"OWN_TRIALS_WAITING", "TRIALS_KEPT", "TRIAL_DECKS", "TRIAL_SECONDS"}
TESTED_APART |= {"SET_BYTES", "SET_PHOTOS", "LINK_LENGTH", "LINK_BYTES", "LINK_STEPS"}
TESTED_APART |= {name for name in vars(limits) if "_A_" in name or name.startswith("PLAYERS_")}


@pytest.mark.parametrize("name", sorted(set(filter(str.isupper, vars(limits))) - TESTED_APART))
def test_at_a_limit_and_past_it(organiser, name):
    limit = getattr(limits, name)
    taken, refused = SENDERS[name](organiser, limit), SENDERS[name](organiser, limit + 1)
    assert taken.status_code in (200, 201), taken.json
    assert refused.status_code in (413, 422)
    stated = "2 MB" if name == "REQUEST_BYTES" else str(limit)
    assert stated in refused.json["message"].replace(",", "")


@pytest.mark.parametrize("path", ["/api/decks/check", "/_ui/decode"])
@pytest.mark.parametrize(("over", "status"), [(0, 200), (1, 413)])
def test_a_body_of_unstated_length_is_never_cut_short(spectator, path, over, status):
    content = padded(limits.REQUEST_BYTES + over)
    assert spectator.http.post(path, data=content, environ_overrides=CHUNKED).status_code == status


@pytest.mark.parametrize("environ", [{}, CHUNKED])
@pytest.mark.own_routes
def test_a_route_may_set_its_own_limit(app, spectator, environ, monkeypatch):
    monkeypatch.setitem(RIGHT_OF, "large", RIGHT_OF["matches.index"])

    @app.post("/_ui/large")
    def large():
        request.max_content_length = 3_000_000
        return {"bytes": len(request.get_data())}

    def send(size):
        return spectator.http.post("/_ui/large", data=bytes(size), environ_overrides=environ)

    assert send(3_000_000).json == {"bytes": 3_000_000}
    assert "3 MB" in send(3_000_001).json["message"]


def test_a_file_that_is_too_large(kifuda, tmp_path):
    with (tmp_path / "large.kifuda").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    result = kifuda("import", file.name)
    assert result.exit_code == 1 and "200 MB" in result.stderr


def test_a_workbook_is_measured_before_it_is_loaded(organiser, monkeypatch):
    monkeypatch.setattr(python_calamine, "CalamineWorkbook", None)
    assert card_set(organiser, workbook_as_far_as(2**20, 26)).json["code"] == "too-many-cells"

    monkeypatch.setattr(limits, "WORKBOOK_BYTES", 1_000_000)
    packed = io.BytesIO(write_xlsx([["name", "power"], ["タコ", 1]]))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/large.xml", bytes(1_000_000))
    assert card_set(organiser, packed.getvalue()).json["code"] == "file-too-large"


@pytest.mark.parametrize(
    ("depth", "code"),
    [(limits.NESTING, "bad-field"), *((n, "nested-too-deep") for n in (limits.NESTING + 1, 10**5))],
)
@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"a":', "}")])
def test_nested_json(spectator, depth, code, opening, closing):
    content = opening * depth + "1" + closing * depth
    assert spectator.http.post("/api/decks/check", data=content).json["code"] == code


@pytest.mark.parametrize("toml", ["a = " + "[" * 33 + "]" * 33, "a." * 33 + "a = 1", '"a".' * 999])
def test_nested_toml_is_refused_before_it_is_parsed(organiser, monkeypatch, toml):
    assert card_set(organiser, '[[creature]]\nname = "[[[[...."\npower = 1').status_code == 200
    card_set(organiser, "")  # The wording and the shipped cards are TOML too. Load them first.
    scripted(organiser, "")
    monkeypatch.setattr(tomllib, "loads", None)
    for refused in (card_set(organiser, f"[[creature]]\n{toml}"), scripted(organiser, toml)):
        assert refused.json["code"] == "nested-too-deep"


def test_only_the_first_problems_are_listed(organiser):
    many = 5 * limits.PROBLEMS
    for refused in (new_match(organiser, "x\n" * many), card_set(organiser, "x\n" * many)):
        assert len(refused.json["problems"]) == limits.PROBLEMS


@pytest.mark.parametrize(
    ("line", "most"),
    [("x", limits.PROBLEMS), ("A end", limits.STEPS), ("# note", 10 * limits.STEPS)],
)
def test_a_sheet_is_not_read_to_its_end_once_past_a_limit(line, most):
    unreadable = "x" * (limits.LINE_LENGTH + 1)
    with pytest.raises(Refusal) as caught:
        read_sheet(sheet("kds", f"{line}\n" * (most + 2) + unreadable))
    assert caught.value.code in ("not-a-line", "too-many-steps")
