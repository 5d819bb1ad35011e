"""Sets of cards, read from each kind of file and written back."""

import time
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from schemas import Refusal
from schemas.files.card_sets import FORMATS, read_card_set, write_card_set
from schemas.files.table_writing import write_xlsx
from schemas.games import SPECS
from schemas.model.cards import Catalogue, packaged_cards, shipped_cards
from schemas.validation.cards import load_card

UMI, KDS = Catalogue(SPECS["umi"]), Catalogue(SPECS["kds"])
CLEAN = [
    {"name": "イルカ", "kind": "creature", "power": 3},
    {"name": "カニ", "kind": "creature", "power": 2, "keywords": ["guard", "trap"]},
]
FORMS = {
    "csv": 'name,power,keywords\nイルカ,3,\nカニ,2,"guard, trap"',
    "semicolons": "Set 1\n\nName;Cost;Keywords\nイルカ;3,0;-\n;;\nカニ;2;trap/guard",
    "pasted cells": "名前\tコスト＆パワー\tキーワード\nイルカ\t３\nカニ\t２\tガード・トラップ",
    "japanese excel": (
        "第1弾,,,\r\nカード名,パワー,ガード,トラップ\r\nイルカ,3,,×\r\nカニ,2,○,〇\r\n"
    ).encode("cp932"),
    "another column": "Rarity,Name,Power,Guard,Trap\n7,イルカ,3,no,FALSE\n8,カニ,2,yes,TRUE",
    "a total": "name,power,keywords\nイルカ,3\nカニ,2,guard trap\nTotal,5",
    "xlsx": write_xlsx(
        [["名前", "コスト", "キーワード"], ["イルカ", 3], ["カニ", 2, "ガード、トラップ"]]
    ),
    "toml": 'title = "1"\ntags = ["a"]\n[[creature]]\nname = "イルカ"\npower = 3\n'
    '[[card]]\nname = "カニ"\ncost = 2\nkeywords = ["guard", "trap"]',
    "japanese toml": '[[生き物]]\n名前　＝　"イルカ"\nパワー = ３\n'
    '[[生き物]]\n名前 = "カニ"\nパワー = 2\nキーワード = ["ガード"、"トラップ"]',
    "inline toml": 'cards = [{ name = "イルカ", power = 3 },\n'
    '{ name = "カニ", power = 2, guard = true, trap = true }]',
    "lines": "# mine\ncard: イルカ, 3\nカニ、２、ガード、トラップ",
    "lines with semicolons and tabs": "イルカ;3\nカニ\t2\tguard\ttrap",
}
AWKWARD = ["=1+1", "<script>", "a, b > c # d", '"a" \\ b', "a\n[[b]]\nc = 1", "'@x", "007", "card"]


def read(content, known=UMI):
    return [card.written for card in read_card_set(known, content).cards.values()]


def listed(problems):
    assert all(str(Refusal.of([problem])) for problem in problems)
    return [(line, message.code) for message, line in problems]


def faults(content, known=UMI):
    with pytest.raises(Refusal) as caught:
        read(content, known)
    return listed(caught.value.problems)


def holding(content):
    return UMI.plus(list(read_card_set(UMI, content).cards.values()))


@pytest.mark.parametrize("form", FORMS)
def test_an_ordinary_form_gives_the_clean_cards(form):
    assert read(FORMS[form]) == CLEAN


def test_kinds_may_be_given_or_follow_from_the_numbers():
    cards = read("名前,種類,戦闘力,教習力\n甲,,3,2\n乙,サポート,-,-\n丙,担当,,", KDS)
    assert [card["kind"] for card in cards] == ["instructor", "support", "tantou"]
    assert faults("名前,戦闘力,教習力\n乙,,", KDS) == [(2, "card-needs-kind")]


def test_every_fault_is_reported_at_once_by_line():
    rows = ["a,three,,", ",1,,", "b,1,gaurd,", "c,1,,x", "d,1,,", "d,2,,", "e,1,,,more"]
    assert faults("\n".join(["name,power,keywords,trap", *rows])) == [
        (2, "cell-not-a-number"),
        (3, "card-needs-name"),
        (4, "unknown-word"),
        (5, "not-yes-or-no"),
        (7, "card-defined-twice"),
        (8, "row-too-long"),
    ]


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("", (1, "card-count")),
        ("name,text\na,b", (2, "card-needs-number")),
        ("name,cost,power\na,1,2", (2, "columns-disagree")),
        (write_xlsx([["a", 1]]), (1, "no-header")),
        ('[[creature]]\nname = "a"\npower = ', (3, "bad-toml")),
        ('[[creature]]\nname = "a"\npower = 1\n\n[[fish]]\nname = "b"', (5, "unknown-kind")),
        ('[[creature]]\nname = "a"\npower = 1\ncost = 2', (1, "columns-disagree")),
        ('[[creature]]\nname = "a"\npower = 1\nscript = { name = "b" }', (1, "unknown-word")),
        ("name,power,aliases\na,1,b\nb,2,", (3, "spelling-taken")),
        ("name,power,aliases\na,1,c\nb,2,c", (3, "spelling-taken")),
    ],
    ids=range(10),
)
def test_a_fault_is_named(content, fault):
    assert faults(content) == [fault]


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        ("name,power,rarity\na,1,R", (1, "columns-ignored")),
        ("name,power,種類\na,1,ガード", (1, "columns-ignored")),
        ("b,2\nname,power\na,1", (1, "row-above-header")),
        ("name,power\na,1\n合計,1", (3, "total-ignored")),
    ],
)
def test_nothing_that_could_be_part_of_a_card_is_dropped_in_silence(content, warning):
    assert listed(read_card_set(UMI, content).warnings) == [warning]


def test_a_missing_column_keeps_that_part_of_a_known_card_and_an_empty_cell_clears_it():
    known = holding("name,power,keywords,text\nカニ,2,guard trap,はさむ")
    (card,) = read("name,reading,trap,text\nカニ,かに,,", known)
    assert card == CLEAN[1] | {"keywords": ["guard"], "reading": "かに"}


def test_an_old_file_does_not_undo_a_merge():
    known = holding("name,power,aliases\nイルカ,3,イルガ")
    assert faults("name,power\nイルガ,3", known) == [(2, "spelling-taken")]


def test_a_file_that_merges_two_known_cards_says_so():
    found = read_card_set(holding("イルカ,3\nイルガ,3"), "name,aliases\nイルカ,イルガ")
    assert listed(found.warnings) == [(2, "set-merges")]


@pytest.mark.parametrize(
    "columns",
    [
        "script\na,1,on_deploy = [{ draw = 1 }]",
        "スクリプト\na,1,出動時 ＝ ［｛ draw = １ ｝］",
        "script\na,1,{ on_deploy = [{ draw = 1 }] }",
        "出動時\na,1,[{ draw = 1 }]",
        "script,on_deploy\na,1,on_deploy = [{ draw = 1 }],",
        "script,on_deploy\na,1,,[{ draw = 1 }]",
    ],
)
def test_a_script_in_a_table(columns):
    assert read("name,power," + columns)[0]["on_deploy"] == [{"draw": 1}]


def test_mending_toml_leaves_its_strings_as_typed():
    (card,) = read('[[生き物]]\n名前 = "Ａ、Ｂ"\nパワー = 1\nテキスト = """\n効果 ＝ １"""')
    assert (card["name"], card["text"]) == ("Ａ、Ｂ", "効果 ＝ １")


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("which", ["kds", "invented", "awkward"])
def test_an_export_reads_back_the_same(which, form, language):
    awkward = [
        {"name": text, "power": 1, "text": text, "reading": text, "aliases": [text + "!"]}
        for text in AWKWARD
    ]
    empty, cards = {
        "kds": (KDS, shipped_cards(KDS.spec)),
        "invented": (UMI, packaged_cards(UMI.spec, "invented")),
        "awkward": (UMI, [load_card(UMI.spec, card) for card in awkward]),
    }[which]
    found = read_card_set(empty, write_card_set(empty.spec, cards, form, language))
    assert (list(found.cards.values()), found.warnings) == (list(cards), [])


STARTS = ["", "name,power,script\na,1,", "name,power,aliases\na,1,", "a, 1, {", "[[creature]]\n"]
PIECES = [*"[]{}\"'=,;\\\n\t#.1ａ＂", "name", "power", "draw", "on_trap", "keywords", "move", "＝"]


@settings(deadline=2000)
@given(st.sampled_from(STARTS), st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_is_read_or_refused(start, rest):
    with suppress(Refusal):
        read(start + rest)


@settings(deadline=2000)
@given(st.binary())
def test_any_bytes_are_read_or_refused(content):
    with suppress(Refusal):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        "name,power\n" + '"a\nb",x\n' * 30_000,
        "[[creature]]\n" * 30_000,
        "a = " + '"\\' * 100_000,
        "a = " + "[" * 100_000,
        " " * 200_000 + "a",
        "(" * 100_000,
    ],
    ids=range(6),
)
def test_a_long_file_is_refused_quickly(content):
    began = time.process_time()
    assert faults(content)
    assert time.process_time() - began < 5
