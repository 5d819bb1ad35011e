"""A script that could not run as it reads is refused, naming the part at fault."""

import pytest

from tests.sheets import refusal_of, sheet


@pytest.mark.parametrize(
    ("effect", "code", "named"),
    [
        ("{ drow = 1 }", "unknown-effect", "Did you mean draw"),
        ("{ skill = 1 }", "unknown-effect", "skill"),
        ("{ draw = 0 }", "effect-value", "by"),
        ("{ draw = true }", "effect-value", "by"),
        ("{ boost = 1.5 }", "effect-value", "whole number"),
        ('{ rest = ["self"] }', "effect-value", "pick"),
        ('{ move = { to = "out" } }', "effect-value", "friends"),
        ('{ boost = { by = 1, until = "lesson" } }', "effect-value", "until"),
        ("{ draw = { count = 1 } }", "effect-settings", "by"),
        ("{ move = {} }", "effect-settings", "to"),
        ("{ draw = 1, bury = 1 }", "script-not-a-list", "braces"),
        ('"draw"', "script-not-a-list", "braces"),
        ("{ draw = 1", "script-syntax", "TOML"),
        ("{ draw = 1 }," * 21, "script-too-long", "20"),
        ("{ at_turn_end = [" * 4 + "] }" * 4, "script-too-deep", "4"),
        ('{ draw = { by = 1, side = "either" } }', "effect-either-side", "draw"),
        ('{ move = { to = "sea" } }', "effect-same-zone", "from"),
        ('{ move = { from = "hand", to = "friends" } }', "effect-must-ask", "ask"),
        ('{ move = { to = "hand", optional = true } }', "effect-must-ask", "ask"),
        ('{ boost = { by = -1, side = "enemy" } }', "effect-setting-ignored", "side"),
        ('{ rest = { pick = "attacker", side = "own" } }', "effect-setting-ignored", "side"),
        ('{ rest = { but = "self" } }', "effect-setting-ignored", "but"),
        ('{ move = { pick = "ask", to = "hand", top = 2 } }', "effect-setting-ignored", "top"),
        (
            '{ move = { pick = "ask", from = "friends", to = "hand", resting = true } }',
            "effect-setting-ignored",
            "resting",
        ),
    ],
)
def test_a_bad_effect(effect, code, named):
    refused = refusal_of(sheet("umi", header=f"card: ヒトデ, 1, {{ on_deploy = [{effect}] }}"))
    assert (refused.code, refused.problems[0].line) == (code, 5)
    assert named in str(refused)


@pytest.mark.parametrize(
    ("game", "card"),
    [
        ("kds", "応援, support, { in_battle = [{ boost = 2 }] }"),
        ("kds", "新人, tantou, { in_turn = [{ janken = { win = [{ lesson = 1 }] } }] }"),
        ("umi", 'ヒトデ, 1, { on_defeat = [{ move = { to = "hand" } }] }'),
        ("umi", 'ヒトデ, 1, { on_trap = [{ ready = "self" }] }'),
    ],
)
def test_a_card_that_is_not_in_play_cannot_pick_itself_there(game, card):
    assert refusal_of(sheet(game, header=f"card: {card}")).code == "effect-not-in-play"


def test_a_trigger_of_another_game():
    card = "card: ヒトデ, 1, { on_entry = [{ draw = 1 }] }"
    assert "on_entry" in str(refusal_of(sheet("umi", header=card)))
