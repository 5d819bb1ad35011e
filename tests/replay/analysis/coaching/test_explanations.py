"""The kind and the reason of a mistake, given the better first move. No verdict is searched for."""

import pytest

from replay.analysis.coaching.explanations import explain
from replay.analysis.moments import moments_of
from replay.analysis.verdicts import Verdict, line_for
from schemas.wording.phrases import word
from tests.sheets import facing, match_of, sheet

SEA = "card: エビ, 1\ncard: タコ, 3\ncard: サメ, 5\ncard: カメ, 2, guard"
WITH_TANTOU = "tantou A: 小田"


def explained(game, lines, played, best, header="", **verdict):
    match = match_of(sheet(game, lines, header))
    moment = [m for m in moments_of(match) if line_for(m.view, m.played) == played][-1]
    choice = next((e for e in moment.options if line_for(moment.view, e) == best), None)
    assert choice or not best
    return explain(match, Verdict(moment, choice, 0.6, 0.1, **verdict))


def in_kds(start, played, best, rest="A end", header=""):
    return explained("kds", f"{start}{played}\n{rest}", played, best, header)


def in_umi(start, played, best, rest="A end"):
    return explained("umi", f"{start}{played}\n{rest}", played, best, SEA)


def third_turn(ours="", theirs="", friends=2):
    lines = [f"A move {name} > deck > sea" for name in ours.split()]
    lines += [f"B move {name} > deck > sea" for name in theirs.split()]
    lines += ["A move ? > deck > friends"] * friends
    return "\n".join([*lines, "A end", "B end", ""])


@pytest.mark.parametrize(
    ("kind", "start", "played", "best"),
    [
        ("no-instructor", facing("奥村") + "A holds 金野\n", "A skill 奥村", "A play 金野"),
        ("wrong-instructor", facing() + "A holds 金野, 奥村\n", "A play 奥村", "A play 金野"),
        ("rested-into-battle", facing("大柳", "飯田"), "A skill 大柳", "A end"),
        ("losing-battle", facing("大柳", "飯田"), "A battle 大柳 > 飯田", "A skill 大柳"),
        ("needless-battle", facing("奥村", "金野"), "A battle 奥村 > 金野", "A skill 奥村"),
        (
            "wrong-battle",
            facing("飯田", "金野 大柳"),
            "A battle 飯田 > 金野",
            "A battle 飯田 > 大柳",
        ),
        ("battle-passed", facing("飯田", "大柳"), "A skill 飯田", "A battle 飯田 > 大柳"),
        ("wrong-track", facing("大柳") + "A set academic > 9\n", "A academic 大柳", "A skill 大柳"),
        ("support-unused", facing("奥村") + "A holds 永山\n", "A skill 奥村", "A support 永山"),
        ("support-wasted", facing("奥村") + "A holds 小林\n", "A support 小林", "A end"),
        ("ability-unused", facing("久慈", "飯田"), "A skill 久慈", "A ability 久慈"),
    ],
)
def test_the_habits_of_kds(kind, start, played, best):
    assert in_kds(start, played, best).kind == kind


@pytest.mark.parametrize(
    ("kind", "start", "played", "best"),
    [
        ("skipped-draw", third_turn() + "A holds エビ\n", "A friend エビ", "A draw"),
        ("drew-away-life", third_turn(), "A draw", "A end"),
        ("skipped-friend", third_turn() + "A holds エビ, タコ\n", "A deploy エビ", "A friend エビ"),
        ("wrong-friend", third_turn() + "A holds エビ, サメ\n", "A friend サメ", "A friend エビ"),
        (
            "points-unspent",
            third_turn("タコ") + "A holds エビ\n",
            "A attack タコ > player",
            "A deploy エビ",
        ),
        ("stronger-target", third_turn("エビ", "サメ"), "A attack エビ > サメ", "A end"),
        (
            "wrong-target",
            third_turn("サメ", "タコ"),
            "A attack サメ > player",
            "A attack サメ > タコ",
        ),
        (
            "life-unguarded",
            third_turn("", "エビ") + "A holds エビ, カメ\n",
            "A deploy エビ",
            "A deploy カメ",
        ),
        ("needless-deploy", third_turn("", "サメ") + "A holds エビ\n", "A deploy エビ", "A end"),
    ],
)
def test_the_habits_of_sea_friends(kind, start, played, best):
    rest = "A resolve\nB choose ?\nA end" if played.endswith("player") else "A end"
    assert in_umi(start, played, best, rest).kind == kind


def test_a_card_left_idle_is_one_kind_in_both_games():
    idle = in_kds(facing("大柳"), "A end", "A skill 大柳", "")
    unused = in_umi(third_turn("サメ"), "A end", "A attack サメ > player", "")
    assert idle.kind == unused.kind == "ended-early"
    assert word(idle.reason) == "That would have filled 5 more lessons in skill."


def test_the_cause_is_what_the_real_turn_never_did():
    start, lesson = facing("奥村 大柳"), "A skill 奥村"
    forgotten = in_kds(f"{start}A skill 大柳\n", lesson, "A tantou", header=WITH_TANTOU)
    put_off = in_kds(
        start, lesson, "A tantou", "A tantou\nA choose 大柳\nA skill 大柳\nA end", WITH_TANTOU
    )
    assert forgotten.kind == "tantou-unused" != put_off.kind


def test_a_switch_of_track_says_what_is_given_up():
    told = in_kds(facing("大柳") + "A set academic > 7\n", "A academic 大柳", "A skill 大柳")
    assert "2 more lessons in all: 5 more in skill, for 3 fewer in academic" in word(told.reason)
    assert "学科は3時限少なくなる" in word(told.reason, "ja")


def test_a_draw_has_its_price_and_its_line_runs_on():
    told = in_umi(third_turn("サメ"), "A end", "A draw", "")
    assert "drawn 1 more card" in word(told.reason)
    assert "your life would be 6, not 7" in word(told.reason)
    assert (told.better_line[0], told.better_line[-1]) == ("A draw", "A end")


def test_a_reason_names_the_threat():
    start = third_turn("サメ", "サメ", friends=9)
    told = in_umi(start, "A end", "A attack サメ > サメ", "")
    assert "from finishing you next turn" in word(told.reason)


def test_a_better_line_goes_on_past_a_pick_from_the_deck_and_names_no_sampled_card():
    told = in_kds(facing("", "金野") + "A holds 武田\n", "A end", "A play 武田", "")
    assert told.better_line[:2] == ["A play 武田", "A choose ?"]
    assert word(told.better).startswith("play 武田 → pick a card → 武田 ")


def test_both_lines_meet_the_same_janken():
    start = facing("大柳") + "A holds S字\n"
    told = in_kds(start, "A academic 大柳", "A support S字", "A support S字\nA choose lose\nA end")
    assert told.better_line[:2] == ["A support S字", "A choose lose"]


def test_a_defence_is_compared_at_the_battles_end():
    lines = (
        facing("奥村 金野", "大柳") + "B holds 上野\nA battle 奥村 > 大柳\nA resolve\nA skill 金野"
    )
    told = explained("kds", lines, None, "B support 上野")
    assert (told.kind, told.better_line) == ("support-unused", ["B support 上野", "A resolve"])
    assert "lesson" not in word(told.reason) and "kept 大柳" in word(told.reason)


def test_a_card_that_the_record_does_not_name_is_not_named():
    told = explained(
        "kds", facing("奥村") + "A skill 奥村\nA end", "A skill 奥村", None, from_hand="play"
    )
    assert (told.kind, told.better_line) == ("no-instructor", [])
    assert word(told.better) == "first play an instructor from your hand"
    assert "6 cards in hand" in word(told.reason)


def test_a_close_battle_that_came_off_is_still_a_risk():
    told = in_kds(facing("奥村", "大柳"), "A battle 奥村 > 大柳", "A end", "A resolve\nA end")
    assert told.kind == "needless-battle" and "one +2 support" in word(told.reason)


def test_a_skipped_draw_is_named_though_card_text_drew_in_the_real_turn():
    rest = "A ability エビ\nA move ? > deck > hand\nA end"
    told = in_umi(third_turn() + "A holds エビ\n", "A deploy エビ", "A draw", rest)
    assert "ライフ1枚とひきかえにカードを1枚" in word(told.reason, "ja")


def test_a_card_that_was_merely_not_deployed_is_no_gain():
    told = in_umi(third_turn() + "A holds エビ\n", "A deploy エビ", "A end")
    assert word(told.reason) == (
        "The engine expects this move to pay in the turns that follow."
        " In return, you would not deploy エビ."
    )


def test_a_losing_attack_gains_a_friend_and_was_not_forgotten():
    told = in_umi(third_turn("エビ", "サメ"), "A end", "A attack エビ > サメ", "")
    assert told.kind == "other-choice"
    assert word(told.reason, "ja") == "エビは負けますが仲間になり、次のターンの出動Pが1ふえます。"


def test_a_reason_counts_the_points_left_over():
    told = in_umi(third_turn() + "A holds エビ\n", "A end", "A deploy エビ", "")
    assert word(told.reason, "ja").startswith("出動Pが2余っていたので、エビを出動できました。")


def test_a_reason_tells_of_a_track_completed_near_the_end():
    start = facing("大柳") + "A set academic > 6\nA set skill > 15\n"
    told = in_kds(start, "A end", "A skill 大柳", "")
    assert "技能を19/19まで終えて、卒業まであと4時限" in word(told.reason, "ja")


def test_two_cards_of_one_name_are_told_apart():
    told = in_kds(facing("大柳", "大柳"), "A battle 大柳 > 大柳", "A end", "A resolve\nA end")
    assert word(told.played, "ja") == "自分の大柳で相手の大柳とバトル"


def test_a_card_that_was_resting_stays_resting():
    start = facing("大柳") + "A holds 河野\nA skill 大柳\n"
    told = in_kds(start, "A support 河野", "A end", "A end\nA choose 大柳")
    assert "大柳は休憩のままです" in word(told.reason, "ja")
