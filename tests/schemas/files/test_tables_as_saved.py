"""Hidden rows, further sheets, Markdown and a second heading are taken alike by every reader."""

import io
import zipfile

import pytest
import xlsxwriter

from schemas.files.card_sets import read_card_set
from schemas.files.deck_lists import read_deck_list
from schemas.files.player_lists import read_pairs, read_players
from schemas.files.results import read_results
from tests.schemas.files.test_layout_of_lists import NO_CARDS, UMI, codes


def players(content):
    entries, warnings = read_players(content)
    return [entry.name for entry in entries], codes(warnings)


def pairs(content):
    warnings = []
    return [names[0] for _, names in read_pairs(content, warnings)], codes(warnings)


def results(content):
    scores, warnings = read_results(content)
    return [score.player for score in scores], codes(warnings)


def deck(content):
    read = read_deck_list(UMI, content)
    return [card.name for card in read.cards.values()], codes(read.problems + read.warnings)


def cards(content):
    read = read_card_set(NO_CARDS, content)
    return [card.name for card in read.cards.values()], codes(read.warnings)


NAMES = ["ウミガメ", "トビウオ", "カニ"]
TABLES = {
    players: [["名前", "デッキ名"], *([name, "速攻"] for name in NAMES)],
    pairs: [["A", "B"], *([name, f"{name}2"] for name in NAMES)],
    results: [["A", "B", "round", "wins 1", "wins 2"], *([n, f"{n}2", 1, 2, 0] for n in NAMES)],
    deck: [["名前", "枚数"], *([name, 2] for name in NAMES)],
    cards: [["名前", "パワー"], *([name, 2] for name in NAMES)],
}
each_reader = pytest.mark.parametrize("reader", TABLES)


def workbook(*sheets, hidden=()):
    """`hidden` has the indexes of the last sheet's hidden rows."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
        for at in hidden:
            sheet.set_row(at, options={"hidden": True})
    return out.getvalue()


@each_reader
def test_a_hidden_row_is_left_out_with_a_warning(reader):
    content = workbook([], TABLES[reader], hidden=[2, 9])
    assert reader(content) == (["ウミガメ", "カニ"], ["hidden-rows-ignored"])


@pytest.mark.parametrize("reader", [players, pairs, deck])
def test_a_hidden_row_of_a_list_with_no_header_is_left_out_too(reader):
    content = workbook([[name] for name in NAMES], hidden=[1])
    assert reader(content) == (["ウミガメ", "カニ"], ["hidden-rows-ignored"])


def test_a_filtered_row_of_an_ods_is_left_out():
    def row(name, attributes=""):
        cell = f'<table:table-cell office:value-type="string"><text:p>{name}</text:p>'
        return f"<table:table-row {attributes}>{cell}</table:table-cell></table:table-row>"

    filtered = 'table:visibility="filter" table:number-rows-repeated="2"'
    rows = row("名前") + row("青木") + row("山田", filtered) + row("鈴木")
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        packed.writestr("META-INF/manifest.xml", "<manifest/>")
        packed.writestr(
            "content.xml",
            '<d xmlns:table="table" xmlns:office="office" xmlns:text="text">'
            f'<table:table table:name="名簿">{rows}</table:table></d>',
        )
    assert players(out.getvalue()) == (["青木", "鈴木"], ["hidden-rows-ignored"])


@each_reader
def test_a_sheet_with_no_header_goes_on_from_the_one_that_it_resembles(reader):
    rows = TABLES[reader]
    assert reader(workbook(rows[:2], rows[2:])) == (NAMES, ["sheet-assumed"])


@each_reader
def test_a_sheet_of_notes_is_left_out_with_a_warning(reader):
    assert reader(workbook([["Bring a pen."]], TABLES[reader])) == (NAMES, ["sheet-ignored"])


@each_reader
def test_a_markdown_table_is_read_without_its_rule(reader):
    header, *rows = TABLES[reader]
    lines = [header, [":---"] * len(header), *rows]
    assert reader("\n".join(f"| {' | '.join(map(str, row))} |" for row in lines)) == (NAMES, [])


@pytest.mark.parametrize("reader", [players, deck, cards])
def test_a_heading_with_brackets_gives_way_to_the_plain_one(reader):
    header, *rows = TABLES[reader]
    content = workbook([["名前（英語）", *header], *(["Fish", *row] for row in rows)])
    assert reader(content)[0] == NAMES


@pytest.mark.parametrize("reader", [players, pairs, results])
def test_a_row_sorted_above_the_header_is_warned_of(reader):
    header, first, *rest = TABLES[reader]
    assert reader(workbook([first, header, *rest])) == (NAMES[1:], ["row-left-above"])


def test_typed_cards_may_have_bare_numbers_and_a_fence():
    assert cards("```\n1 ウミガメ, 2\n2 トビウオ, 1\n3 カニ, 1\n```") == (NAMES, [])


def test_toml_cards_may_be_pasted_with_a_fence():
    assert cards('```toml\n[[creature]]\nname = "カニ"\npower = 1\n```') == (["カニ"], [])
