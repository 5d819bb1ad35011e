"""A sheet that is downloaded from a Japanese page is Japanese, and is the same match."""

import re
from random import Random

import pytest

from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import simulate
from replay.games import GAMES
from tests.sheets import match_of, sheet

EVERYTHING = """
    game: umi
    A: 葵
    B: 春
    first: A
    date: 2026-11-03
    size B: 18
    option: budget-counts-sea
    card: 勝ち, 1, guard, trap
    card: player, 1
    A move 勝ち > hand > sea
    B move player/creature > deck > sea
    A end
    B attack player/creature > 勝ち
    A boost 勝ち > +1
    B end
    A attack 勝ち > player
    B choose 勝ち/creature
    result: draw time
"""


@pytest.mark.parametrize("game", GAMES)
def test_a_simulated_match_reads_back_the_same(game):
    for match in simulate(game, 15, Random(7)):
        japanese = write_sheet(match, "ja")
        assert write_sheet(match_of(japanese)) == write_sheet(match)
        actions = [line for line in japanese.splitlines() if re.match("[AB] ", line)]
        assert len(actions) == len(match.frames)
        assert re.findall("[a-z]{2,}", "\n".join(actions)) == []


def test_every_kind_of_line_is_japanese_and_a_card_may_be_named_like_a_word():
    match = match_of(re.sub("(?m)^ +", "", EVERYTHING))
    japanese = write_sheet(match, "ja")
    assert write_sheet(match_of(japanese)) == write_sheet(match)
    assert set(re.findall("[a-z]{2,}", re.sub("[0-9a-f]{12,}", "", japanese))) == {"player"}


def test_a_page_asks_for_its_language_and_a_program_still_gets_english(organiser, spectator):
    match = organiser.create(sheet("kds", "A play 金野"))
    link = re.search(r'href="([^"]*/sheet[^"]*)"', spectator.get(f"/matches/{match}?lang=ja").text)
    assert spectator.get(link[1].replace("&amp;", "&")).text.endswith("A 開始\nA 登場 金野\n")
    assert spectator.get(f"/matches/{match}/sheet?lang=ja").text.endswith("A start\nA play 金野\n")
