"""`kifuda export --steps`."""

import codecs
import csv
import io

import pytest

from tests import awkward
from tests.sheets import facing, sheet


def rows(kifuda):
    result = kifuda("export", "--steps")
    assert result.exit_code == 0, result.stderr
    assert result.stdout_bytes.count(codecs.BOM_UTF8) == 1  # Excel needs it, at the start alone.
    return list(csv.DictReader(io.StringIO(result.stdout_bytes.decode("utf-8-sig"))))


def test_each_step_of_each_match_has_a_row(kifuda, write):
    first = sheet("kds", facing("金野", "徳光") + "A battle 金野 > 徳光", "id: m1")
    second = sheet("umi", "A draw\nA draw !\nB concede", "id: m2\ndate: 2026-11-03")
    kifuda("import", write(first + second))
    table = rows(kifuda)
    assert [(row["match"], row["step"]) for row in table] == [
        *(("m1", str(step)) for step in range(1, 6)),
        *(("m2", str(step)) for step in range(1, 5)),
    ]
    battle = [table[4][column] for column in ("turn", "verb", "card", "target", "winner")]
    assert battle == ["1", "battle", "金野", "徳光", ""]
    assert table[7] == {
        "game": "umi",
        "match": "m2",
        "date": "2026-11-03",
        "step": "3",
        "turn": "1",
        "seat": "A",
        "player": "Aoi",
        "verb": "draw",
        "card": "",
        "target": "",
        "line": "A draw !",
        "breaches": "one-draw-per-turn",
        "winner": "A",
        "inferred": "0",
        "at": "",
    }


def test_a_row_says_whether_its_step_was_seen_and_when(kifuda, write):
    kifuda("import", write(sheet("kds", "A missed\n@1:23.4 A end")))
    assert [(row["line"], row["inferred"], row["at"]) for row in rows(kifuda)][1:] == [
        ("A missed", "0", ""),
        ("? A end", "1", "83.4"),
    ]


def test_a_live_matchs_secrets_are_left_out_until_it_is_open(kifuda, organiser):
    match = organiser.create(sheet("kds", "A play 武田\nA choose 長尾\nB holds 寺島, 片岡"))
    assert [row["line"] for row in rows(kifuda)] == ["A start", "A play 武田", "A choose ?"]
    organiser.enter(match, "B concede")
    assert [(row["card"], row["line"]) for row in rows(kifuda)[2:4]] == [
        ("長尾", "A choose 長尾"),
        ("", "B holds 寺島, 片岡"),
    ]


@pytest.mark.parametrize("name", awkward.NAMES)
def test_names_stay_text_in_a_spreadsheet(kifuda, organiser, name):
    awkward.fill(organiser, name)
    played, named = rows(kifuda)[1], awkward.cast(name)
    guard = "'" * name.startswith("=")
    assert (played["player"], played["card"]) == (guard + named["player"], guard + named["card"])


def test_a_log_with_no_match_gives_the_headings(kifuda, store):
    assert kifuda("export", "--steps").stdout.startswith("\ufeffgame,match,")


def test_it_cannot_be_asked_for_with_events(kifuda):
    assert kifuda("export", "--steps", "--events").exit_code == 2
