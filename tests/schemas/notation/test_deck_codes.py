"""The public KDS app's deck codes, wherever a deck list is taken."""

from urllib.parse import unquote

import pytest

from schemas.files.deck_lists import read_deck_list
from schemas.games import SPECS
from schemas.model.cards import shipped_cards
from schemas.model.header import DeckCard
from schemas.notation.deck_codes import write_deck_code
from tests.sheets import match_of, refusal_of, sheet
from tests.tournament import Event

KDS = shipped_cards(SPECS["kds"])
# Worked out from the format that docs/kds.md credits, not by this project's code.
CODE = (
    "KD1.%E3%82%B9%E3%82%BF%E3%83%B3%E3%83%80%E3%83%BC%E3%83%89"
    ".0j0m070a010r0n0q060p090d02030e0f191510180x1d.a3"
)
DECK = read_deck_list(KDS, CODE)


def test_a_code_is_read_and_written_back():
    assert (DECK.size, DECK.leader, DECK.about) == (21, "久慈", {"name": "スタンダード"})
    assert write_deck_code(KDS, "スタンダード", [*DECK.cards.values()], "久慈") == CODE


def test_every_shipped_card_has_a_number():
    assert sorted(SPECS["kds"].deck_codes.cards) == sorted((c.name, c.kind) for c in KDS)


@pytest.mark.parametrize(
    "text", [f"これ使って → {CODE} ！", unquote(CODE), f'"{CODE}",,\n', f"```\n{CODE}\n```"]
)
def test_a_code_as_a_chat_or_a_spreadsheet_passes_it_on(text):
    assert read_deck_list(KDS, text) == DECK


@pytest.mark.parametrize("name", ["v1.2.0a.0b", "100% (a) b,c", "🐟" * 30, ""])
def test_any_name_comes_back(name):
    deck = read_deck_list(KDS, write_deck_code(KDS, name, [*DECK.cards.values()], "久慈"))
    assert (deck.cards, deck.about["name"]) == (DECK.cards, name[:20])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (CODE[:-5], "bad-deck-code"),
        (CODE.replace("0j0m", "0j0n"), "bad-deck-code"),
        (f"金野\n{CODE}", "second-deck"),
        (f"{CODE} {CODE}", "second-deck"),
    ],
)
def test_a_code_that_is_not_one_whole_deck_is_refused(text, code):
    assert [problem.message.code for problem in read_deck_list(KDS, text).problems] == [code]


def test_a_deck_with_an_unnumbered_card_or_no_tantou_has_no_code():
    assert write_deck_code(KDS, "x", [DeckCard("新人", "instructor", 1)], "久慈") == ""
    assert write_deck_code(KDS, "x", [*DECK.cards.values()], "") == ""


def test_a_sheet_takes_a_code_with_its_tantou():
    for header in (f"deck A: {CODE}", f"tantou A: 久慈\ndeck A: {CODE}"):
        entrant = match_of(sheet("kds", "A start", header)).header.seats["A"]
        assert (entrant.deck, entrant.leader) == (tuple(DECK.cards.values()), "久慈")
    assert refusal_of(sheet("kds", "", f"deck A: {CODE}\ntantou A: 長尾")).code == "code-disagrees"


def test_an_amendment_an_entry_and_the_command_take_one(organiser, kifuda, write):
    match = organiser.create(sheet("kds"))
    organiser.send(match, "corrections", changes=[{"amend": f"deck B: {CODE}"}])
    assert "tantou B: 久慈" in organiser.get(f"/matches/{match}/sheet").text
    event = Event(organiser, 0)
    event.do("players", text=f"名前,デッキコード\nAoi,{CODE}")
    assert "スタンダード" in organiser.get(f"{event.page}/players/{event.player('Aoi')}").text
    assert kifuda("deck", "kds", write(CODE), "--code").stdout == f"{CODE}\n"
