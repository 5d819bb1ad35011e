import pytest

from schemas import Refusal
from schemas.files.player_lists import read_pairs, read_players
from schemas.files.results import read_results
from schemas.files.table_writing import write_xlsx

NAMES = ["葵", "Haru Sato", "髙橋　蒼太"]


@pytest.mark.parametrize(
    "content",
    [
        "葵\nHaru Sato\n髙橋　蒼太",
        "葵、Haru\xa0Sato、髙橋　蒼太",
        "1. 葵\r\n2. Haru  Sato\r\n\r\n3. 髙橋　蒼太".encode("cp932"),
        "1\t葵\n2\tHaru Sato\n3\t髙橋　蒼太",
        "```\n葵\nHaru Sato\n髙橋　蒼太\n```",
        "```\nname,archetype\n葵,速攻\nHaru Sato,\n髙橋　蒼太,\n```",
        "秋の大会\nNo,ニックネーム\n1,葵\n2,Haru Sato\n3,髙橋　蒼太\n4,\n5,",
        write_xlsx([["葵"], ["Haru\nSato"], ["髙橋　蒼太"]]),
    ],
    ids=range(8),
)
def test_a_list_as_people_type_or_save_it(content):
    assert [entry.name for entry in read_players(content)[0]] == NAMES


def test_quotes_keep_a_name_with_a_comma_whole():
    entries, _ = read_players('"a, b > c # d"\n<script>')
    assert [entry.name for entry in entries] == ["a, b > c # d", "<script>"]


@pytest.mark.parametrize(
    ("content", "line", "code"),
    [
        ("Aoi\nSato, Haru", 2, "players-need-header"),
        ("Aoi,Rush\nHaru,Control", 1, "players-need-header"),
        ("name,archetype\n,Rush", 2, "name-missing"),
        ("Aoi\nBYE", 2, "bad-player-name"),
        ("name\n", 1, "no-players"),
    ],
)
def test_a_doubtful_line_is_refused_by_its_number(content, line, code):
    with pytest.raises(Refusal) as refused:
        read_players(content)
    assert [(at, message.code) for message, at in refused.value.problems] == [(line, code)]


@pytest.mark.parametrize(
    "content",
    [
        "```\ntable,player 1,player 2\n-,,\n1,葵,Haru\xa0Sato\n2,A,BYE\n```",
        "2, A, BYE\n1, 葵, Haru Sato",
        "葵 vs Haru Sato\nA",
    ],
)
def test_pairings_as_people_type_or_save_them(content):
    assert [names for _, names in read_pairs(content)] == [["葵", "Haru Sato"], ["A"]]


def test_results_pasted_from_a_chat():
    scores, _ = read_results("```\nround,A,B,wins_a,wins_b\n1,葵,Haru\xa0Sato,1,0\n```")
    assert [(score.player, score.opponent) for score in scores] == [("葵", "Haru Sato")]


@pytest.mark.parametrize(
    ("content", "archetype", "listed"),
    [
        ("名前,デッキ\n葵,速攻", "速攻", ""),
        ("名前,デッキ\n葵,金野、長尾", "", "金野、長尾"),
        ("name,deck,deck list\nAoi,Rush,金野", "Rush", "金野"),
        ("name,archetype,deck\nAoi,Rush,金野 x2", "Rush", "金野 x2"),
    ],
)
def test_a_deck_column_holds_its_name_or_its_cards(content, archetype, listed):
    [entry], warnings = read_players(content)
    assert (entry.archetype, entry.list, warnings) == (archetype, listed, [])


@pytest.mark.parametrize("label", ["Table {}: ", "卓{}\u3000", "{}卓 ", "{}："])
def test_a_line_may_begin_with_its_table(label):
    lines = ((3, "Mio"), (2, "7 vs Ren"), (1, "葵 vs Haru"))
    pairs = read_pairs("\n".join(label.format(table) + names for table, names in lines))
    assert [names for _, names in pairs] == [["葵", "Haru"], ["7", "Ren"], ["Mio"]]


@pytest.mark.parametrize(
    ("rows", "codes"),
    [
        ("2,Ren,Mio\n1,葵,Yui\n1,Yui,葵\n,Sota,BYE", []),
        (",葵,Yui\n,Ren,Mio", []),
        ("1,葵,Yui\n5,Ren,Mio", ["tables-renumbered"]),
        ("n/a,葵,Yui\n2,Ren,Mio", ["tables-renumbered"]),
    ],
)
def test_table_numbers_that_cannot_be_kept_are_warned_of(rows, codes):
    warnings = []
    read_pairs("table,player 1,player 2\n" + rows, warnings)
    assert [warning.message.code for warning in warnings] == codes
