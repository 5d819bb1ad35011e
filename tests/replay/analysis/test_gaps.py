from replay.analysis.chances import chances_of, turning_points
from replay.analysis.hindsight import hands_of
from replay.narration.summary import luck_or_play
from replay.study.lines import TriedLine
from tests.replay.analysis.reviewing import reviewed
from tests.sheets import facing, kds

NEARLY = (
    facing("金野", "長尾")
    + "A set academic > 10\nA set skill > 18\nB set academic > 10\nB set skill > 18\n"
)
THROWN_AWAY = "A academic 金野\nA end\nB skill 長尾"


def test_a_blunder_that_was_only_worked_out_is_nobodys_error_or_luck():
    assert reviewed(NEARLY + THROWN_AWAY)["seats"]["A"]["errors"] > 0.5
    found = reviewed(NEARLY + "A missed\n" + THROWN_AWAY)
    assert [each for each in found["decisions"] if each["turn"] == 1] == []
    assert [(each["code"], each["line"]) for each in found["not_judged"]][-1] == (
        "missed",
        "A missed",
    )
    seats = found["seats"]
    assert seats["A"]["errors"] == 0
    assert seats["A"]["unseen"] == -seats["B"]["unseen"] < -0.5
    assert (seats["A"]["luck"], seats["B"]["luck"], seats["A"]["accuracy"]) == (None, None, None)


def test_a_single_marked_step_is_not_judged():
    found = reviewed(NEARLY + "? " + THROWN_AWAY)
    assert "A academic 金野" not in [each["line"] for each in found["decisions"]]
    assert "worked-out" in [each["code"] for each in found["not_judged"]]


def test_the_other_seats_choices_in_a_gap_are_not_judged():
    lines = facing("徳光", "奥村") + "B holds 上野\nA missed\nA battle 徳光 > 奥村\nA end"
    assert [each for each in reviewed(lines)["decisions"] if each["turn"]] == []


def test_a_choice_seen_before_the_gap_is_judged_despite_its_adjustments():
    found = reviewed("A play 金野\nA academic 金野\nA missed\nA set skill > 1\nA end")
    assert "A academic 金野" in [each["line"] for each in found["decisions"]]


def test_a_missed_turn_has_no_missed_win_and_no_turning_point():
    start = NEARLY + "A play 飯田\nA end\nB play 飯田\nB end\n"
    seen, missed = (start + gap + THROWN_AWAY for gap in ("", "A missed\n"))
    found = [
        [d["turn"] for d in reviewed(each)["decisions"] if d["kind"] == "missed-win"]
        for each in (seen, missed)
    ]
    assert (3 in found[0], 3 in found[1]) == (True, False)
    leads = [0.9] * (len(kds(seen).match.frames) - 2) + [0.1] * 3
    assert [swing.turn for swing in turning_points(kds(seen).match, leads)] == [3]
    assert turning_points(kds(missed).match, [0.9, *leads]) == []


def test_the_chance_stays_level_in_a_gap():
    chances = chances_of(kds("A missed\nA set skill > 15\nA set academic > 9\nA end").match)
    assert len(set(chances[1:-1])) == 1
    assert chances[-1] > chances[1]


def test_the_summary_does_not_blame_luck_for_what_was_not_seen():
    lines = """
        A play 金野\nA academic 金野\nA end\nB play 長尾\nB skill 長尾\nB end
        A play 飯田\nA academic 金野\nA academic 飯田\nA end
        B play 飯田\nB skill 飯田\nB skill 長尾\nB end
        A missed\nA set academic > 10\nA set skill > 19
    """
    told = luck_or_play(reviewed(lines), kds(lines).result)
    assert (told[0].code, told[-1].code) == ("decided.by-unseen", "decided.unseen")


def test_a_guess_proves_nothing_about_a_hand():
    played = "A play 金野\nA move 長尾 > deck > hand\nA end"
    seen, missed = (kds(gap + played).match for gap in ("A start\n", "A missed\n"))
    assert (hands_of(seen, "A")[1].certain, hands_of(missed, "A")[1].certain) == (
        ["金野/instructor"],
        [],
    )
    assert hands_of(missed, "A")[-1].certain == []


def test_a_line_tried_from_inside_a_gap_is_not_worked_out():
    line = TriedLine(kds("A missed").match, 2, ["A play 金野"])
    assert not line.frames[0].is_unseen
