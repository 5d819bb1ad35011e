"""A list of players, as people save it, is read rightly or asked about."""

import pytest

from schemas import Refusal
from schemas.files.player_lists import entry_from, read_pairs, read_players
from tests.schemas.files.saved_files import saved

SIGN_UPS = """受付番号,申込日時,申込者,チケット
A-001,2026/11/01 10:00,青木,一般
A-002,2026/11/01 10:05,山田,一般
"""


def read(content, picked=None):
    """The names, and the codes of the questions."""
    listed = read_players(content, picked)
    return [entry.name for entry in listed.entries], [each.code for each in listed.questions]


def odd(lines):
    return [question.params["name"] for question in read_players("\n".join(lines)).questions]


@pytest.mark.parametrize(
    ("name", "names", "warned"),
    [
        ("players-cp1252.csv", ["Renée", "O’Brien", "Émile"], []),
        ("players-eucjp.txt", ["山田", "青木"], []),
        ("players-furigana.csv", ["青木太郎"], ["columns-ignored"]),
        ("players-hidden-row.xlsx", ["青木", "鈴木"], ["hidden-rows-ignored"]),
        ("players-markdown.txt", ["青木", "山田"], []),
        ("players-name-and-handle.csv", ["あお", "やま"], ["handle-preferred"]),
        ("players-named-player.txt", ["Aoi", "Haru", "Player", "Ren"], []),
        ("players-number-space.txt", ["青木", "山田", "鈴木"], []),
        (
            "players-second-sheet-no-header.xlsx",
            ["青木", "山田", "鈴木", "田中"],
            ["sheet-continued"],
        ),
    ],
)
def test_a_saved_file_gives_its_names_with_no_question(name, names, warned):
    assert read(saved(name)) == (names, [])
    assert [each.message.code for each in read_players(saved(name)).warnings] == warned


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("姓,名\n青木,太郎", ["青木 太郎"]),
        ("First Name,Last Name\nAoi,Sato", ["Aoi Sato"]),
        ("氏名（姓）,氏名（名）\n青木,太郎", ["青木 太郎"]),
        ("名字,名前\n青木,太郎", ["青木 太郎"]),
        ("氏名(カナ),氏名(漢字)\nアオキ,青木", ["青木"]),
        ("Last Name,First Name,Nickname\nSato,Aoi,Blue", ["Blue"]),
        ("お名前,お名前（ハンドルネーム）\n青木,あお", ["あお"]),
        ("| 青木 |\n|:--|\n| 山田 |", ["青木", "山田"]),
        ("名前 | デッキ\n--- | ---\n青木 | 速攻", ["青木"]),
        ("01 青木\n02 山田\n04 鈴木", ["青木", "山田", "鈴木"]),
        ("名前\n1：青木\n2：山田", ["青木", "山田"]),
        ("21 Kai\n50 Mio", ["21 Kai", "50 Mio"]),
        ("1,Aoi\n2,Haru\n3,Player\n4,Ren", ["Aoi", "Haru", "Player", "Ren"]),
        ("Aoi <aoi@example.com>\nRen, ren@example.com", ["Aoi", "Ren"]),
        ("2026/11/01 10:00\t青木\n2026/11/02 9:30\t山田", ["青木", "山田"]),
        ("@aoi\nren@札幌\nMio.K", ["@aoi", "ren@札幌", "Mio.K"]),
    ],
)
def test_another_form_gives_its_names_with_no_question(text, names):
    assert read(text) == (names, [])


@pytest.mark.parametrize(
    ("content", "names", "question"),
    [
        (saved("players-form-email.csv"), ["Nagi", "Sora"], "name-column-guessed"),
        (SIGN_UPS, ["青木", "山田"], "name-column-guessed"),
        ("Team name,Your name\nReds,Aoi\nBlues,Ren", ["Aoi", "Ren"], "name-column-guessed"),
        ("氏名,当日のニックネーム\n青木,あお", ["あお"], "name-column-guessed"),
        ("氏名,名前\n青木,あお", ["青木"], "name-column-guessed"),
        ("氏名,ハンドルネーム\n青木,あお\n山田,なし", ["あお", "山田"], "real-name-used"),
        ("Aoi\nren@example.com\nMio", ["Aoi", "Mio"], "address-left-out"),
        ("Aoi\nMio\nhttps://example.com/cup", ["Aoi", "Mio"], "address-left-out"),
        ("申込者氏名\n青木太郎\n山田花子", ["申込者氏名", "青木太郎", "山田花子"], "odd-line"),
        ("Aoi\nPlayer\nRen", ["Aoi", "Player", "Ren"], "heading-or-name"),
        ("駅前杯\n名前\n青木\n山田", ["青木", "山田"], "row-left-above"),
        ("Aoi,Rush\nname,deck\nRen,Control", ["Ren"], "row-left-above"),
    ],
    ids=range(12),
)
def test_what_could_be_wrong_is_asked_about(content, names, question):
    assert read(content) == (names, [question])


def test_a_picked_column_is_read_without_a_question():
    assert read(SIGN_UPS, {"申込者": "name"}) == (["青木", "山田"], [])
    both = saved("players-name-and-handle.csv")
    assert read(both, {"お名前": "name"}) == (["青木太郎", "山田花子"], [])
    assert read(both, {"ハンドルネーム": ""}) == (["青木太郎", "山田花子"], [])


@pytest.mark.parametrize(
    ("content", "picked"),
    [
        ("aoi@example.com\nren@example.com", None),
        ("Username\nａｏｉ＠ｅｘａｍｐｌｅ．ｃｏｍ", None),
        (saved("players-form-email.csv"), {"Username": "name"}),
    ],
    ids=range(3),
)
def test_a_list_of_addresses_is_refused(content, picked):
    with pytest.raises(Refusal) as refused:
        read_players(content, picked)
    assert refused.value.code == "address-as-name"


def test_an_address_typed_as_one_name_is_refused():
    with pytest.raises(Refusal, match="is an address"):
        entry_from({"name": "aoi@example.com"})


@pytest.mark.parametrize("line", ["Winter Cup", "※12/1現在", "キャンセル待ち", "【午後の部】"])
@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize(
    "names",
    [
        ["青木", "山田", "鈴木", "佐々木"],
        ["青木 太郎", "山田 花子", "鈴木 一郎", "林 葵"],
        ["Aoi", "Haru", "Ren", "Mio"],
        ["あお", "Ren", "山田", "ゆっきー"],
    ],
    ids=["surnames", "full names", "latin", "handles"],
)
def test_only_the_line_unlike_its_neighbours_is_asked_about(names, place, line):
    assert odd(names) == []
    assert odd([*names[:place], line, *names[place:]]) == [line]


@pytest.mark.parametrize(
    "lines",
    [
        ["駅前杯", "", "青木", "山田", "鈴木"],
        ["1. 青木", "2. 山田", "駅前杯", "3. 鈴木"],
        ["No,名前", "1,青木", "2,山田", ",駅前杯", "3,鈴木"],
    ],
    ids=["set apart", "no number", "no number in a table"],
)
def test_a_line_may_be_odd_by_its_layout_alone(lines):
    assert odd(lines) == ["駅前杯"]


def test_a_name_in_quotes_or_with_a_deck_is_not_in_doubt():
    assert odd(['"Winter Cup"', "青木", "山田"]) == []
    assert odd(["名前,デッキ", "Winter Cup,速攻", "青木,", "山田,鉄壁"]) == []


def test_a_line_that_is_left_out_is_neither_entered_nor_asked_about():
    text = "青木\nキャンセル待ち\n山田\n鈴木\n田中\nキャンセル待ち"
    listed = read_players(text, leave_out=["キャンセル待ち", "山田"])
    assert [entry.name for entry in listed.entries] == ["青木", "鈴木", "田中"]
    assert listed.warnings == []


@pytest.mark.parametrize(
    "text",
    [
        "1 青木 vs 山田\n2 鈴木 vs 田中",
        "| 青木 | 山田 |\n| 鈴木 | 田中 |",
        "| 卓 | A | B |\n|--:|:-:|---|\n| 1 | 青木 | 山田 |\n| 2 | 鈴木 | 田中 |",
    ],
)
def test_pairings_take_the_same_numbers_and_markdown(text):
    assert [names for _, names in read_pairs(text)] == [["青木", "山田"], ["鈴木", "田中"]]
