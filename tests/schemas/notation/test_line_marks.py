import pytest

from schemas import Refusal
from schemas.games.kds import SPEC
from schemas.notation.action_lines import read_line, write_line
from schemas.notation.sheets import read_sheet
from tests.sheets import sheet


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("?A end", "? A end"),
        ("？　Ａ　終了", "? A end"),
        ("? ~ A end", "~ ? A end"),
        ("@0 A end", "@0:00 A end"),
        ("@83.44 A end", "@1:23.4 A end"),
        ("@59.96 A end", "@1:00 A end"),
        ("＠１：２３　Ａ　終了", "@1:23 A end"),
        ("@ 1:02:03.4~?A end ! # a", "@1:02:03.4 ~ ? A end !  # a"),
        ("@24:00:00 A end", "@24:00:00 A end"),
    ],
)
def test_marks_and_times_read_back(typed, written):
    line = read_line(SPEC, typed)
    assert write_line(SPEC, line) == [written]
    assert read_line(SPEC, write_line(SPEC, line, "ja")[0]) == line


@pytest.mark.parametrize("time", ["", "-1", "1:60", "1:2", "24:00:01", "1e3", "nan", "1:23A"])
def test_a_bad_time_is_refused(time):
    with pytest.raises(Refusal) as caught:
        read_line(SPEC, f"@{time} A end")
    assert caught.value.code == "bad-video-time"


def test_a_name_or_a_note_may_end_like_a_time():
    line = read_line(SPEC, "A play live @1:23 # at @2:00")
    assert (line.action.cards[0].name, line.notes, line.at) == ("live @1:23", ("at @2:00",), None)


def test_a_marked_line_with_a_colon_is_no_header_line_and_keeps_the_sheets_id():
    plain = read_sheet(sheet("kds", "A start\nA choose B:前田"))
    marked = read_sheet(sheet("kds", "@0:05 A start\n? A choose B:前田"))
    assert [(line.at, line.inferred) for line in marked.actions] == [(5, False), (None, True)]
    assert marked.id == plain.id
