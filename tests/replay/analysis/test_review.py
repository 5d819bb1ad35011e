from random import Random

import pytest

from replay import read_matches, review
from replay.analysis.review import review_key
from replay.analysis.verdicts import GRADES
from replay.editing.sheet_writer import write_sheet
from replay.engine.advice import Effort
from replay.engine.player import EnginePlayer
from replay.engine.simulation import simulate
from tests.replay.analysis.reviewing import causes, decision, reviewed
from tests.sheets import facing, match_of, sheet

PLAYER = EnginePlayer(Effort(0, 0))
NEARLY = "A start\nA set academic > 10\nA set skill > 15\nB set academic > 10\nB set skill > 18\n"
MISSED = NEARLY + "A play 金野\nA academic 金野\nA end\nB play 長尾"


def test_a_missed_win_is_a_blunder_with_its_line_and_its_reason():
    missed = decision(reviewed(MISSED), "A academic 金野")
    assert (missed["step"], missed["grade"], missed["best"]) == (7, "blunder", "A skill 金野")
    assert (missed["chance"], missed["better_line"]) == (1, ["A skill 金野"])
    assert missed["better"] == {"en": "金野 teaches skill", "ja": "金野で技能"}
    assert (
        missed["reason"]["en"] == "That would have won the match in this turn, whatever happened."
    )


def test_not_using_a_support_is_judged_at_the_battles_end():
    lines = facing("奥村", "大柳") + "B holds 上野, 金野, 長尾, 飯田, 前田\n"
    lines += "A battle 奥村 > 大柳\nA resolve"
    (passed,) = (d for d in reviewed(lines)["decisions"] if d["seat"] == "B" and d["turn"])
    assert (passed["step"], passed["best"]) == (7, "B support 上野")
    assert "奥村" in passed["reason"]["en"] and "大柳" in passed["reason"]["ja"]


def test_orders_of_the_same_actions_cost_nothing():
    start = facing("金野 大柳") + "A set academic > 6\nA set skill > 14\n"
    for first, then in (("A academic 金野", "A skill 大柳"), ("A skill 大柳", "A academic 金野")):
        found = reviewed(f"{start}{first}\n{then}")
        assert [(d["best"], d["loss"]) for d in found["decisions"]] == [(first, 0), (then, 0)]


def test_what_a_player_could_not_know_leaves_their_verdicts_alone():
    start = facing("奥村", "大柳") + "A holds 金野\nB holds {}\nA play 金野\nA battle 奥村 > 大柳\n"
    endings = {
        "田中": "A resolve\nA end\nB play 田中",
        "上野": "B support 上野\nA resolve\nA concede",
    }
    verdicts = [
        [d for d in reviewed(start.format(held) + rest)["decisions"] if d["step"] < 9]
        for held, rest in endings.items()
    ]
    assert len(verdicts[0]) == 2 and verdicts[0] == verdicts[1]


def test_a_card_that_the_match_only_meets_later_is_no_part_of_a_verdict():
    lines = "A move エビ > deck > sea\nA end\nB end\nA draw\nA attack エビ > player"
    sweep = '{ move = { pick = "all", side = "enemy", to = "hand" } }'
    later = f"card: フグ, 2, trap, {{ on_trap = [{sweep}] }}"
    plain, trapped = (
        [(d["line"], d["best"], d["loss"]) for d in reviewed(*each, "umi")["decisions"]]
        for each in (
            (lines, "card: エビ, 1"),
            (f"{lines}\nB choose フグ", f"card: エビ, 1\n{later}"),
        )
    )
    assert plain and trapped == plain


def test_losing_the_janken_is_luck_and_no_mistake():
    won, lost = (
        reviewed(facing("", "大柳") + f"A holds 小田\nA play 小田\nA choose {janken}")
        for janken in ("win\nA choose 大柳", "lose")
    )
    assert decision(won, "A play 小田") == decision(lost, "A play 小田")
    assert lost["chances"][-1] < won["chances"][-1] - 0.1


def test_only_cards_proved_to_be_in_the_hand_are_offered():
    assert decision(reviewed(NEARLY + "A holds 長尾\nA end"), "A end")["best"] == "A play 長尾"
    drawn_later = reviewed(NEARLY + "A end\nB end\nA play 長尾")
    assert [d for d in drawn_later["decisions"] if d["line"] == "A end"] == []


@pytest.mark.parametrize(
    ("lines", "line", "code"),
    [
        ("A play 新人", "A play 新人", "unscripted"),
        ("A support 応援", "A support 応援", "unscripted"),
        ("A play 金野\nA play 長尾 !", "A play 長尾 !", "breach"),
        ("A play 金野\nA set skill > 3", "A play 金野", "adjusted"),
        ("~ A skill 長尾\nA play 金野", "A play 金野", "needs-repair"),
        ("A play 武田\nA choose 金野", "A choose 金野", "cards-unseen"),
        ("A mulligan", "A mulligan", "hand-unknown"),
    ],
)
def test_what_is_not_judged_says_why(lines, line, code):
    found = reviewed(lines, 'card: 新人, instructor, 1, 1, { text = "?" }\ncard: 応援, support')
    assert causes(found)[line] == code
    assert line not in [each["line"] for each in found["decisions"]]


def test_a_match_with_no_steps_has_an_empty_review():
    found = review(next(read_matches("game: umi\nA: Aoi\nB: Haru\nresult: A"))).json()
    assert (found["chances"], found["decisions"], found["seats"]["A"]["judged"]) == ([0.5], [], 0)


@pytest.mark.parametrize("game", ["kds", "umi"])
def test_the_result_is_the_start_plus_luck_less_errors(game):
    match = next(read_matches(write_sheet(next(simulate(game, 1, Random(3), player=PLAYER)))))
    found = review(match, "quick").json()
    chances, (ours, theirs) = found["chances"], found["seats"].values()
    assert len(chances) == len(match.steps) + 1 and chances[-1] == (match.result.winner == "A")
    reached = chances[0] + ours["luck"] - ours["errors"] + theirs["errors"]
    assert (reached, ours["luck"]) == pytest.approx((chances[-1], -theirs["luck"]), abs=1e-3)
    for each in found["decisions"]:
        assert each["line"] in (None, match.steps[each["step"] - 1].line)
        is_wrong = each["loss"] >= GRADES["inaccuracy"] or each["kind"] == "missed-win"
        assert bool(each["grade"]) == is_wrong and (each["reason"] or not is_wrong)
        at = match.position(each["step"] - 1)
        for line in each["better_line"]:
            at = at.play(line)


def test_a_reviews_key_follows_the_play_and_nothing_else():
    def key(lines, header=""):
        return review_key(match_of(sheet("kds", lines, header)))

    assert key("A play 金野") == key("A play 金野 # a note", "event: Cup\nid: other")
    headers = ("tantou A: 小田", "deck B: 金野 x20", "card: 金野, instructor, 9, 9")
    keys = [key("A play 金野"), key("A play 長尾"), *(key("A play 金野", each) for each in headers)]
    assert len(set(keys)) == len(keys)
