"""A sheet with no `id` gets one from its content, so that importing it twice adds nothing."""

import pytest

from schemas.notation.sheets import read_sheets

MATCH = """\
game: kds
A: Aoi
B: Haru
first: A
date: 2026-11-03
deck A: 金野 x2, 佐藤/support, 新人
tantou A: 小田
card: 新人, instructor, 3, 2
A holds 金野, 佐藤/support
A play 金野
A skill A:金野#1
A boost 金野 > -1
~ B end
result: A time
"""
OTHER = MATCH.replace("Haru", "Natsu")


def ids(text):
    return [sheet.id for sheet in read_sheets(text)]


def test_the_id_of_a_sheet_never_changes():
    # Logs hold these. If this fails, mend the code: a new value would import old files twice.
    assert ids(MATCH * 2) == ["9b635c5349af6ae3", "8d8c2afb082b21f2"]


def test_a_given_id_is_kept():
    assert ids(MATCH.replace("first:", "id: final-1\nfirst:")) == ["final-1"]


def test_equal_matches_in_one_file_are_two():
    assert len(set(ids(MATCH * 3))) == 3


def test_other_matches_in_the_file_do_not_matter():
    assert ids(OTHER + MATCH + OTHER + MATCH)[1::2] == ids(MATCH * 2)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("A: Aoi\nB: Haru", "B: Haru\nA: Aoi"),
        ("金野 x2, 佐藤/support", "佐藤/support, 金野×2"),
        ("A play 金野", "Ａ　登場　金野  # a note"),
        ("2026-11-03", "2026年11月3日"),
    ],
)
def test_spelling_order_and_notes_do_not_matter(old, new):
    assert ids(MATCH.replace(old, new)) == ids(MATCH)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Haru", "Natsu"),
        ("first: A", "first: B"),
        ("11-03", "11-04"),
        ("x2", "x3"),
        ("3, 2", "2, 3"),
        ("A skill", "A academic"),
        ("#1", "#2"),
        ("> -1", "> +1"),
        ("~ ", ""),
        ("A time", "B time"),
    ],
)
def test_what_happened_does(old, new):
    assert ids(MATCH.replace(old, new)) != ids(MATCH)
