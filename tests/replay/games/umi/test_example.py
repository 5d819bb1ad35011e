"""The worked example of the rules, in both languages."""

import pytest

from tests.sheets import Played

ENGLISH = """
game: umi
A: Aoi
B: Haru
first: A
card: イワシ, 1
card: クラゲ, 1, trap

A start
A friend ?
A deploy イワシ
A end

B draw
B friend イワシ
B end

A attack イワシ > player
A resolve
B choose クラゲ
A move イワシ > sea > hand     # what the trap did
A end
"""
JAPANESE = """
ゲーム：海の仲間たち
Ａ：あおい
Ｂ：はる
先攻：Ａ
カード：イワシ、１
カード：クラゲ、１、トラップ
Ａ　サポート　？
Ａ　出動　いわし
Ａ　終了
Ｂ　ドロー
Ｂ　サポート　ｲﾜｼ
Ｂ　終了
Ａ　アタック　イワシ→プレイヤー
Ｂ　選択　くらげ
Ａ　移動　イワシ→海→手札
Ａ　終了
"""


@pytest.mark.parametrize("text", [ENGLISH, JAPANESE], ids=["en", "ja"])
def test_turn_four_begins_as_the_rules_say(text):
    turn = Played(text).json["turns"][3]
    counts = [(turn[s]["hand"], turn[s]["deck"], len(turn[s]["friends"])) for s in "AB"]
    assert (turn["turn"], turn["active"], counts) == (4, "B", [(5, 10, 1), (6, 8, 2)])
