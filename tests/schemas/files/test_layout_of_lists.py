"""Titles, totals, numbering, byes, sideboards and merged cells. The names are invented."""

import io
import zipfile

import pytest
import xlsxwriter

from schemas import Refusal
from schemas.files.card_sets import read_card_set, write_card_set
from schemas.files.deck_lists import read_deck_list
from schemas.files.player_lists import read_pairs, read_players
from schemas.files.results import read_results
from schemas.games import SPECS
from schemas.model.cards import Catalogue, packaged_cards
from schemas.model.tournaments import Score

UMI, NO_CARDS = packaged_cards(SPECS["umi"], "invented"), Catalogue(SPECS["umi"])


def workbook(*sheets):
    """Each sheet is its rows, and then its merged ranges, each with its value."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        for rows, merged in sheets:
            sheet = book.add_worksheet()
            for at, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(at, 0, row)
            for place, value in merged.items():
                sheet.merge_range(place, value)
    return out.getvalue()


def codes(problems):
    return [problem.message.code for problem in problems]


@pytest.mark.parametrize(
    ("content", "warned"),
    [
        ("出場者一覧\n北野\n南田\n以上 2名", ["title-ignored", "total-ignored"]),
        ("【第3回 駅前杯】\n----\n北野\n南田\n計２人", ["title-ignored", "total-ignored"]),
        ("Player list:\n北野\n南田\nTotal: 2", ["title-ignored", "total-ignored"]),
        ("①北野\n・南田", []),
        ("１．北野\n(2) 南田", []),
        ("No.1 北野\n- 南田", []),
        ("氏名,会費\n北野,300\n南田,300\n合計,600", ["columns-ignored", "total-ignored"]),
        ("番,名前\n1,北野\n2,南田\n3,合計", ["columns-ignored", "total-ignored"]),
        ("GamerTag\n北野\n南田", []),
        ("エントリー名\n1. 北野\n2. 南田", []),
        (workbook(([[], ["①北野"], ["②南田"]], {"A1:C1": "参加者名簿"})), ["title-ignored"]),
        (workbook(([["名前"]], {"A2:A3": "北野", "A4:A5": "南田"})), []),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_only_players_are_entered_and_what_is_left_out_is_told(content, warned):
    entries, warnings = read_players(content)
    assert ([each.name for each in entries], codes(warnings)) == (["北野", "南田"], warned)


def test_a_name_that_looks_like_layout_is_kept_in_quotes():
    entries, warnings = read_players('"名簿"\n"合計"\n3.14\n1号')
    assert ([each.name for each in entries], warnings) == (["名簿", "合計", "3.14", "1号"], [])


@pytest.mark.parametrize("bye", ["なし", "(BYE)", "－", "ー", "** BYE **", "（不戦勝）", "---"])
@pytest.mark.parametrize("score", ["2,0", ",", "－,－"])
def test_a_bye_is_no_player(bye, score):
    table = f"回戦,プレイヤー1,プレイヤー2,勝ち1,勝ち2\n1,北野,{bye},{score}\n合計,,,2,0"
    pairings, warnings = read_results(table)
    assert (pairings, codes(warnings)) == ([Score(1, "北野", None, 2, 0, 0)], ["total-ignored"])
    assert read_pairs(f"第1回戦 対戦表\n北野 vs {bye}") == [(2, ["北野"])]


def test_a_merged_cell_fills_its_range_in_every_table():
    cards = [["名前", "パワー", "キーワード"], ["フグ", 1], ["タイ", 2]]
    found = read_card_set(NO_CARDS, workbook((cards, {"C2:C3": "ガード"}))).cards.values()
    assert [card.keywords for card in found] == [("guard",), ("guard",)]
    rows = [["round", "A", "B", "wins 1", "wins 2"], [None, "a", "b"], [None, "c", "d", 2, 0]]
    pairings, _ = read_results(workbook((rows, {"A2:A3": 1, "D2:E2": 1})))
    assert pairings == [Score(1, "a", "b", 1, 1, 0), Score(1, "c", "d", 2, 0, 0)]
    players = [["名前", "デッキ名"], ["北野"], ["南田"]]
    entries, _ = read_players(workbook((players, {"B2:B3": "速攻"})))
    assert [each.archetype for each in entries] == ["速攻", "速攻"]


def test_a_wide_cell_in_a_list_with_no_header_is_one_card():
    deck = read_deck_list(UMI, workbook(([[None, None, 3]], {"A1:B1": "ウミガメ"})))
    assert (deck.size, deck.problems) == (3, [])


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        ("【メインデッキ】(5枚)\n・ウミガメ 3\n・トビウオ 2", []),
        ("総数[5]\nウミガメ×3\nトビウオ×2", []),
        ("総数[6]\nメイン\nウミガメ×3\nトビウオ×2", ["count-differs"]),
        ("//Mainboard\n3 ウミガメ\n2 トビウオ\n//Sideboard\n1 カニ", ["sideboard-ignored"]),
        ("サイド：カニ\nメイン\nウミガメ x3\nトビウオ x2", ["sideboard-ignored"]),
        ("name,count\nウミガメ,3\nトビウオ,2\nSideboard,\nカニ,1", ["sideboard-ignored"]),
    ],
)
def test_a_deck_is_its_main_deck(text, warned):
    deck = read_deck_list(UMI, text)
    assert (deck.size, deck.problems, codes(deck.warnings)) == (5, [], warned)


def test_typed_cards_may_have_a_title_numbers_and_a_total():
    found = read_card_set(NO_CARDS, "カード一覧\n①フグ, 1\n2. タイ, 2\n全2種")
    assert [card.name for card in found.cards.values()] == ["フグ", "タイ"]
    assert codes(found.warnings) == ["title-ignored", "total-ignored"]


@pytest.mark.parametrize("form", ["csv", "xlsx", "toml"])
def test_a_cards_set_and_number_are_kept(form):
    cards = read_card_set(NO_CARDS, "収録,カード番号,名前,パワー\n第1弾,007,フグ,1").cards
    assert cards["フグ/creature"].written.items() >= {("set", "第1弾"), ("number", "007")}
    written = write_card_set(SPECS["umi"], cards.values(), form, "ja")
    assert read_card_set(NO_CARDS, written).cards == cards


def test_a_heading_that_is_not_known_can_be_picked_and_a_known_one_left_out():
    text = "Kit,Who,Deck\n1,北野,速攻"
    ((entry,), _) = read_players(text, {"who": "名前", "Deck": ""})
    assert (entry.name, entry.archetype) == ("北野", "")
    with pytest.raises(Refusal, match="no column “nmae”"):
        read_players(text, {"Who": "nmae"})


def test_a_first_row_that_counts_as_a_header_only_by_a_pick_is_named():
    entries, warnings = read_players("北野,速攻\n南田,鉄壁", {"北野": "name", "速攻": "archetype"})
    assert [entry.name for entry in entries] == ["南田"]
    assert [(w.message.code, w.message.params) for w in warnings] == [
        ("header-assumed", {"text": "北野, 速攻"})
    ]


def rewritten(content, old, new):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as given, zipfile.ZipFile(out, "w", 8) as packed:
        for name in given.namelist():
            packed.writestr(name, given.read(name).replace(old, new))
    return out.getvalue()


def ods(rows):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as packed:
        packed.writestr("content.xml", f"<d><table:table>{rows}</table:table></d>")
    return out.getvalue()


SMALL = workbook(([["name"], ["x"]], {}))
FILLED = '<table:table-cell office:value-type="float" table:number-columns-repeated="9999"/>'


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (workbook(*[({0: ["name"], 49_000: [None] * 19 + [1]}, {})] * 3), "too-many-cells"),
        (rewritten(SMALL, b'<c r="A2" t="s">', b"<c t='s' r='XFD99999'>"), "too-many-cells"),
        (rewritten(SMALL, b"</sheetData>", b" " * 20_000_000), "file-too-large"),
        (
            ods(f'<table:table-row table:number-rows-repeated="999">{FILLED}</table:table-row>'),
            "too-many-cells",
        ),
        (b"\xd0\xcf\x11\xe0\x00\x02\x0e\x00\0\0\0\0\xff\xff\0\0\0\0\xff\0", "too-many-cells"),
    ],
    ids=["many sheets", "one far cell", "unpacked", "ods", "xls"],
)
def test_a_workbook_is_measured_whole_before_it_is_loaded(monkeypatch, content, code):
    monkeypatch.delattr("python_calamine.CalamineWorkbook")
    with pytest.raises(Refusal) as refused:
        read_players(content)
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("クラス,名前\n1組,北野\n2名,南田", ["北野", "南田"]),
        ("名前\n計\n◆Kai◆\n①号\nNo.6 Ren\nMio", ["計", "◆Kai◆", "①号", "No.6 Ren", "Mio"]),
        ("◆Kai◆\n◇Kai◆\n・ω・\n●●\nMio", ["◆Kai◆", "◇Kai◆", "・ω・", "●●", "Mio"]),
        ("北野\n南田@第3回優勝", ["北野", "南田@第3回優勝"]),
        ("北野、南田@第3回優勝", ["北野", "南田@第3回優勝"]),
        ("Username,Name,表示名\nk1,北野,K", ["K"]),
        (workbook(([["名前", "メモ"], [None, "a"], [None, "b"]], {"A2:A3": "北野"})), ["北野"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_name_is_not_taken_for_layout(content, names):
    assert [each.name for each in read_players(content)[0]] == names


def test_someone_who_won_is_no_bye_and_a_name_across_both_seats_has_one():
    assert read_results("round,A,B,wins 1,wins 2\n1,なし,Mio,2,0")[0][0].player == "なし"
    assert read_pairs(workbook(([["player 1", "player 2"]], {"A2:B2": "Mio"}))) == [(2, ["Mio"])]
