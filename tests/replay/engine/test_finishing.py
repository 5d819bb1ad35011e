"""Sea Friends tables on which simulated players could wait for ever."""

from random import Random

import pytest

from replay.editing.transcribe import transcribe
from replay.engine.advice import EFFORTS
from replay.engine.dealer import Dealer
from replay.engine.player import EnginePlayer
from replay.games import GAMES
from replay.rules.game import Deck
from schemas.games.spec import SEATS
from schemas.notation.sheets import read_sheet
from tests.sheets import sheet
from tests.training.self_play import ONE_AHEAD
from tests.training.tables import played_on

CARDS = GAMES["umi"].bot.cards()


def ending(effort, **sides):
    """How the engine ends a match, from each seat's sea, hand and deck. The rest are friends."""
    by_name, lines, hidden = {card.name: card for card in CARDS}, [], {}
    for seat, zones in sides.items():
        sea, hand, deck = (names.split() for names in zones)
        lines += [f"{seat} move ? > deck > hand"] * (10 - len(deck))
        lines += [f"{seat} move {name} > hand > sea" for name in sea]
        lines += [f"{seat} move ? > hand > friends"] * (16 - len(sea + hand + deck))
        hidden[seat] = {"hand": [by_name[n] for n in hand], "deck": [by_name[n] for n in deck]}
    lines += ["A start", "A end", "B end"]
    table = transcribe(read_sheet(sheet("umi", "\n".join(lines))), CARDS).match.table
    players = dict.fromkeys(SEATS, EnginePlayer(effort))
    dealer = Dealer(table, dict.fromkeys(SEATS, Deck(())), players, Random(0))
    dealer.zones = hidden
    for each in played_on(table, dealer):
        if each.result:
            return each.result.reason
        if dealer.is_stuck(each):
            return "stuck"
    return "unfinished"


@pytest.mark.parametrize("effort", [ONE_AHEAD, EFFORTS["quick"]])
def test_a_match_is_finished_although_each_hit_would_give_the_enemy_a_friend(effort):
    ours = "タコ シロナガスクジラ エイ ラッコ ウミガメ ウミガメ ウミガメ"
    theirs = "エイ クマノミ クマノミ イワシ"
    result = ending(
        effort,
        A=("", ours, "サメ サメ エイ ラッコ イルカ カニ ウニ"),
        B=("クマノミ イルカ タコ", theirs, "カニ カニ ウニ トビウオ イルカ クラゲ"),
    )
    assert result == "final-attack"


def test_players_with_nothing_left_to_play_are_stuck():
    assert ending(ONE_AHEAD, A=("", "", ""), B=("", "", "")) == "stuck"
