import re
from random import Random

import pytest

from replay.engine.simulation import simulate
from replay.games import GAMES
from replay.narration.captions import caption
from schemas.wording.phrases import LANGUAGES
from tests.sheets import facing, kds

PLAYERS = {"A": "葵", "B": "春"}
EVERY_VERB = f"""
    A mulligan
    {facing("久慈 徳光 金野 長尾 梨本", "奥村 飯田")}
    A holds 前田, 上野
    A play 前田
    A skip !
    A tantou
    A choose 金野
    A skill 金野
    A academic 梨本
    A choose win
    A wait 長尾
    A battle 徳光 > 奥村
    A support 上野
    B boost 奥村 > -1
    A resolve
    A ability 久慈
    B move 飯田 > field > deck
    A move ? > hand > out
    A rest 長尾
    A ready 長尾
    A set skill > 12
    ~ B end
    A end
    B missed
    B concede
"""


def check_captions(match):
    for frame in match.frames:
        english, japanese = (caption(frame, language, PLAYERS) for language in ("en", "ja"))
        assert english.endswith(".")
        assert japanese.endswith("。")
        assert not re.search(r"[{}]|None|\w\(", english)
        assert not re.search("[a-z{}]", japanese)


def last_caption(lines, language):
    return caption(kds(lines).match.frames[-1], language, PLAYERS)


def test_every_verb_has_a_caption():
    match = kds(EVERY_VERB, "tantou A: 小田").match
    assert {frame.step.action.verb for frame in match.frames} == set(match.cards.spec.verbs)
    check_captions(match)


@pytest.mark.parametrize("game", GAMES)
def test_every_step_of_simulated_matches_has_a_caption(game):
    for match in simulate(game, 40, Random(1)):
        check_captions(match)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("A play 金野", ["葵", "金野", "+2"]),
        ("B set skill > 9\nA play 髙倉", ["春", "−4", "5"]),
        (facing("金野") + "A set academic > 9\nA academic 金野", ["金野", "+1", "10"]),
        (
            facing("徳光", "飯田") + "A battle 徳光 > 飯田\nA support 上野\nA resolve",
            ["徳光", "4 + 2 = 6", "飯田", "5"],
        ),
        ("A concede", ["葵", "春"]),
    ],
)
def test_a_caption_tells_who_did_what_and_what_followed(language, lines, told):
    said = last_caption(lines, language)
    assert [part for part in told if part not in said] == []


def test_a_players_name_is_never_taken_for_a_blank():
    assert "{card}" in caption(kds("A concede").match.frames[0], "en", {"A": "{card}", "B": "B"})
