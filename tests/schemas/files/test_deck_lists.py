"""Deck lists as people type them, and what the reader will not guess."""

import time
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from schemas import Refusal
from schemas.files.deck_lists import read_deck_list, write_deck_list
from schemas.files.table_writing import write_xlsx
from schemas.games import SPECS
from schemas.model.cards import packaged_cards, shipped_cards
from schemas.model.header import DeckCard
from schemas.validation.cards import load_card

KDS, UMI = shipped_cards(SPECS["kds"]), packaged_cards(SPECS["umi"], "invented")
TWO = "ウミガメ x3\nトビウオ x2\n"
ODD_NAMES = ["A", "A x2", "3 A", "No.1", "7", "- A", "合計", "カード", "a, b # c", "---", "① A"]


def counts(content, cards=UMI):
    deck = read_deck_list(cards, content)
    assert not deck.problems
    return {name: copies for name, _, copies in deck.cards.values()}


def listed(problems):
    assert all(str(Refusal.of([problem])) for problem in problems)
    return [(line, message.code) for message, line in problems]


def with_cards(*names):
    return UMI.plus([load_card(UMI.spec, {"name": name, "power": 1}) for name in names])


@pytest.mark.parametrize("name", ["A", "イルカ", "Box", "Manta Ray"])
@pytest.mark.parametrize(
    "form",
    [
        *("3 {}", "3x {}", "3 x {}", "{} x3", "{}×３", "{}　３枚", "- 《{}》3"),
        *("{} 3", "{}: 3", "{} (3)", "3枚 {}", "・{} X 3", "{},3", "3\t{}", "{};3", '"{}" x3'),
        *("1. {} x3", "② {} x3", "{} x3  # a note", "{0} x2\n{0}", "{0}、{0}、{0}"),
    ],
)
def test_count_forms_read_alike(form, name):
    assert counts(form.format(name), with_cards(name)) == {name: 3}


@pytest.mark.parametrize(
    "content",
    [
        "ｳﾐｶﾞﾒ x3\nﾄﾋﾞｳｵ x2",
        "うみがめ ｘ３\nとびうお ｘ２",
        unicodedata.normalize("NFD", TWO),
        *(TWO.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp932")),
        *(TWO.replace("\n", mark) for mark in (", ", "、", ";", "\t", "\r", "\r\n\r\n")),
        "```\nウミガメ x3\n-----\nトビウオ x2\n```",
        "Spring cup\nDeck (5)\n" + TWO + "合計 5枚",
        "ウミガメ x3\nカード\nトビウオ x2",
        "カード名\nウミガメ x3, トビウオ x2",
        "ウミガメ,3\nサメ,0\nトビウオ,2",
        "My deck\n\nQty;Card name\n3;ウミガメ\n;\n0;サメ\n2;トビウオ\n5;Total",
        "name,amount\nウミガメ,3\nトビウオ,2",
        "春の大会,,\r\nNo.,カード名,枚数\r\n1,ウミガメ,3\r\n2,トビウオ,2\r\n,合計,5\r\n".encode(
            "cp932"
        ),
        write_xlsx([["春の大会"], ["名前", "枚数"], ["ウミガメ", 3], ["トビウオ", 2]]),
        write_xlsx([["ウミガメ", 3], [], ["トビウオ", 2]]),
    ],
    ids=lambda content: ascii(content)[:30],
)
def test_an_ordinary_form_gives_the_same_deck(content):
    assert counts(content) == {"ウミガメ": 3, "トビウオ": 2}


def test_a_lists_numbering_is_not_a_count():
    assert counts("① イルカ\n② サメ\n3. タコ\n4) カニ") == dict.fromkeys(
        ["イルカ", "サメ", "タコ", "カニ"], 1
    )


def test_variant_kanji_and_brackets():
    assert list(counts("高倉\n渡辺(孝)\nｓ字", KDS)) == ["髙倉", "渡邊（孝）", "S字"]


@pytest.mark.parametrize(
    "content",
    [
        *(f"{line}\n久慈" for line in ("担当: 久慈", "Tantou: 久慈", "担当：久慈", "担当　久慈")),
        *(f"{line}\n久慈" for line in ("【担当】久慈", "担当カード\n久慈", "担当,久慈")),
        *(f"久慈\n{line}" for line in ("久慈/tantou", "久慈（担当）")),
        *(f"{line}\nname,count\n久慈,1" for line in ("担当: 久慈,", "担当\n久慈")),
        "name,kind,count\n久慈,担当,\n久慈,,1",
    ],
)
def test_the_tantou_stays_outside_the_deck(content):
    deck = read_deck_list(KDS, content)
    assert (deck.leader, deck.size, deck.problems) == ("久慈", 1, [])


@pytest.mark.parametrize(
    "content",
    [
        *("サポート (1)\n佐藤", "■サポートカード 1枚\n佐藤", "## Supports\n佐藤", "サポート: 佐藤"),
        *(
            "佐藤/support",
            "佐藤（サポート）",
            "名前,種類\n佐藤,サポート",
            "name,count\nサポート,\n佐藤,1",
        ),
    ],
)
def test_a_heading_or_a_kind_settles_a_shared_name(content):
    deck = read_deck_list(KDS, content)
    assert list(deck.cards.values()) == [("佐藤", "support", 1)]
    assert deck.problems == deck.warnings == []


@pytest.mark.parametrize("before", ["", "上野\n", "サポート: 上野\n", "サポート\n上野\n金野\n"])
def test_a_bare_shared_name_is_never_guessed(before):
    deck = read_deck_list(KDS, before + "佐藤")
    said = str(Refusal.of(deck.problems))
    assert "佐藤/instructor" in said and "佐藤/support" in said
    assert "佐藤" not in [card.name for card in deck.cards.values()]


def test_every_unknown_line_is_reported_at_once_with_near_names():
    deck = read_deck_list(UMI, "イルガ x3\nサメ\n\nウミカメ, ゴジラ")
    assert listed(deck.problems) == [(1, "unknown-card"), (4, "unknown-card"), (4, "unknown-card")]
    assert all(name in str(Refusal.of(deck.problems)) for name in ("イルカ", "ウミガメ"))


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("担当: 久慈\n担当: 田中", (2, "one-tantou")),
        ("担当: 金野", (1, "wrong-kind")),
        ("name,kind\n上野,instructor", (2, "wrong-kind")),
        ("name,kind\n上野,spell", (2, "unknown-kind")),
        ("name,count\n上野,", (2, "count-missing")),
        ("name,count\n上野,1.5", (2, "cell-not-a-number")),
        ("上野 x0", (1, "bad-count")),
        ("上野 x200\n金野", (2, "bad-size")),
        ("金の\nサポート\n上野", (1, "unknown-card")),
    ],
)
def test_a_problem_is_named(content, problem):
    assert listed(read_deck_list(KDS, content).problems) == [problem]


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        ("サポート (5)\n上野", (1, "count-differs")),
        ("上野\n合計: 2", (2, "count-differs")),
        ("name,how many\n上野,2", (1, "columns-ignored")),
        ("金野,1\nname,count\n上野,1", (1, "row-above-header")),
    ],
)
def test_what_may_have_been_misread_is_a_warning(content, warning):
    assert listed(read_deck_list(KDS, content).warnings) == [warning]


def test_a_count_that_could_be_part_of_a_name_is_never_guessed():
    deck = read_deck_list(with_cards("Bo", "Box"), "Box3")
    assert listed(deck.problems) == [(1, "ambiguous-count")]


def test_a_list_may_say_whose_it_is():
    deck = read_deck_list(KDS, "デッキ名：速攻,,\nOwner:\tAoi\narchetype: Rush\n担当: なし\n金野")
    assert deck.about == {"name": "速攻", "owner": "Aoi", "archetype": "Rush"}
    assert (deck.leader, deck.problems) == ("", [])


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("copies", [1, 2])
def test_a_written_list_reads_back_whatever_the_names(copies, language):
    cards, deck = with_cards(*ODD_NAMES), [DeckCard(n, "creature", copies) for n in ODD_NAMES]
    read = read_deck_list(cards, write_deck_list(cards, deck, "", language))
    assert (list(read.cards.values()), read.problems, read.warnings) == (deck, [], [])


PIECES = [*'\n\t ,;:"\\#/()《》x×3-?①', "佐藤", "サポート", "担当", "name", "count", "kind", "合計"]


@settings(deadline=2000, max_examples=300)
@given(st.binary() | st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_anything_is_read_or_refused(content):
    with suppress(Refusal):
        listed(read_deck_list(KDS, content).problems)


@pytest.mark.parametrize(
    "content",
    [
        "zz\n" * 100_000,
        ("z," * 3000 + "\n") * 100,
        "name,count\n" + '"a\nb",1\n' * 30_000,
        *("a" + mark * 7000 + "z" for mark in ' -(1"《'),
    ],
    ids=range(9),
)
def test_a_long_file_is_reported_quickly(content):
    began = time.process_time()
    assert read_deck_list(KDS, content).problems
    assert time.process_time() - began < 5
