"""The coach says no more than the record shows, and teaches nothing empty."""

import pytest

from replay import read_matches, review
from replay.analysis.coaching.claims import claims_for
from replay.analysis.coaching.lessons import coaching_for
from replay.analysis.coaching.lines import comparison_of
from replay.analysis.moments import moments_of
from replay.analysis.review import review_of
from replay.analysis.verdicts import Verdict, line_for
from replay.engine.advice import Effort
from replay.narration.review_text import review_text
from schemas.wording.phrases import word
from tests.replay.analysis.coaching.test_explanations import SEA, in_kds, third_turn
from tests.replay.analysis.reviewing import decision, reviewed
from tests.replay.analysis.test_wins import at_sea
from tests.replay.correcting import corrected, retract
from tests.sheets import facing, match_of, sheet

TANTOU = "tantou A: 小田"
SUPPORTS = "A holds 上野, 上野, 中村, 岩瀬, 森田, 白浜\n"
NEARLY = "A set academic > 10\nA set skill > 15\n"
CUT_SHORT = ["A missed\nA end", "result: B time", "B set skill > 3\nA end"]


def text_of(lines, header="", game="kds"):
    return review(next(read_matches(sheet(game, lines, header))), "quick").text()


def judged(game, lines, played, best, loss, header=""):
    """A match, and a verdict on the last time that a move was played in it."""
    match = match_of(sheet(game, lines, header))
    moment = [m for m in moments_of(match) if line_for(m.view, m.played) == played][-1]
    choice = next(each for each in moment.options if line_for(moment.view, each) == best)
    return match, Verdict(moment, choice, 0.6, loss)


def lesson_of(match, verdict):
    return coaching_for(match, [verdict]).lesson


@pytest.mark.parametrize(("gap", "is_blamed"), [("", True), ("A missed\n", False)])
def test_a_tantou_may_have_been_used_in_a_gap(gap, is_blamed):
    lines = f"A play 金野\nA skill 金野\n{gap}A end\nB play 長尾\nB skill 長尾\nB end\n"
    lines += f"A play 飯田\nA skill 飯田\n{gap}A end"
    found = reviewed(lines, TANTOU)["seats"]["A"]
    assert ("tantou-unused" in [each["kind"] for each in found["habits"]]) == is_blamed
    assert is_blamed or not found["lesson"]


@pytest.mark.parametrize("rest", CUT_SHORT)
def test_a_reason_claims_only_what_the_seen_steps_show(rest):
    start = facing("大柳 金野 長尾", "飯田")
    told = in_kds(start, "A battle 大柳 > 飯田", "A skill 大柳", f"A resolve\n{rest}")
    assert (told.kind, word(told.reason)) == ("losing-battle", "That would have kept 大柳 in play.")


@pytest.mark.parametrize("rest", CUT_SHORT)
def test_what_a_turn_never_did_is_no_cause_if_it_was_cut_short(rest):
    told = in_kds(facing("奥村 大柳"), "A skill 奥村", "A tantou", rest, TANTOU)
    assert told.kind == "other-choice" and "lacks the rest of the turn" in word(told.reason)


@pytest.mark.parametrize(("loss", "is_taught"), [(0.04, False), (0.1, True)])
def test_a_winning_turn_teaches_only_by_a_graded_choice(loss, is_taught):
    lines = facing("金野 奥村") + NEARLY + "A holds 長尾\nA academic 奥村\nA skill 金野"
    found = judged("kds", lines, "A academic 奥村", "A play 長尾", loss)
    assert bool(coaching_for(found[0], [found[1]]).habits) == is_taught


@pytest.mark.parametrize(("loss", "is_taught"), [(0.04, False), (0.06, True)])
def test_an_opening_hand_teaches_only_with_a_grade(loss, is_taught):
    lines = "A holds 上野, 中村, 岩瀬, 森田, 白浜\nA start\nA end"
    match = match_of(sheet("kds", lines))
    moment = next(each for each in moments_of(match) if each.seat == "A")
    assert bool(lesson_of(match, Verdict(moment, moment.options[1], 0.5, loss))) == is_taught


@pytest.mark.parametrize(
    ("game", "start", "card"),
    [
        ("umi", at_sea(0, "新人"), "5"),
        ("umi", at_sea(0, "サメ", "新人"), "5"),
        ("kds", facing("金野", "新人") + NEARLY, "instructor, 5, 1"),
    ],
)
def test_a_missed_win_allows_for_text_that_might_forbid_it(game, start, card):
    header = f'card: 新人, {card}, {{ text = "何かできない" }}\n' + (SEA if game == "umi" else "")
    found = reviewed(start + "A end\nA concede", header, game)
    missed = next(each for each in found["decisions"] if each["kind"] == "missed-win")
    for told in (missed["reason"], found["seats"]["A"]["lesson"]):
        assert "text of 新人" in told["en"] and "新人のテキスト" in told["ja"]
        assert "whatever" not in told["en"] and "確実" not in told["ja"]


def test_a_concession_with_a_win_at_hand_is_the_lesson():
    found = reviewed(facing("金野") + NEARLY + SUPPORTS + "A concede")
    conceded = decision(found, "A concede")
    assert (conceded["kind"], conceded["played"]["ja"]) == ("missed-win", "投了")
    assert "won the match on the spot" in found["seats"]["A"]["lesson"]["en"]


def test_a_habit_is_counted_in_every_turn_of_a_long_match():
    match = match_of(sheet("umi", "A friend ?\nA end\nB end\n" + "A end\nB end\n" * 45, SEA))
    moments = [m for m in moments_of(match) if m.seat == "A" and m.view.turn > 1]
    draws = (next(e for e in moment.options if e.verb == "draw") for moment in moments)
    verdicts = [
        Verdict(moment, draw, 0.5, 0.03) for moment, draw in zip(moments, draws, strict=True)
    ]
    assert "in 45 turns" in word(coaching_for(match, verdicts).lesson.text)


def test_a_card_is_not_said_to_be_kept_by_a_line_that_plays_a_copy():
    lines = third_turn() + "A holds エビ, エビ\nA friend エビ\nA deploy エビ\nA end"
    view, better, played = comparison_of(
        *judged("umi", lines, "A friend エビ", "A deploy エビ", 0.1, SEA)
    )
    once = better._replace(steps=better.steps[:1], end=better.steps[1].before)
    assert not [each for each in claims_for(view, once, played) if each.code.startswith("keeps")]


@pytest.mark.parametrize(("friends", "is_told"), [(2, True), (8, False)])
def test_one_more_friend_is_a_lesson_only_while_they_are_few(friends, is_told):
    lines = third_turn(friends=friends) + "A holds サメ\nA end"
    lesson = lesson_of(*judged("umi", lines, "A end", "A friend サメ", 0.1, SEA))
    assert bool(lesson and "to deploy with" in word(lesson.text)) == is_told


def test_one_ended_turn_is_not_called_doing_nothing():
    assert "nothing but" not in text_of("A end\nB play 長尾\nB end\nA concede")


def test_steps_that_were_not_judged_are_counted_in_words():
    assert "Not judged, steps " in text_of("A end\nB play 長尾\nB end\nA end\nA concede")


def test_a_seat_with_no_lesson_is_told_what_would_deepen_the_review():
    text = text_of("A play 金野\nA skill 金野\nA end\nA concede")
    assert "no clear mistake" in text and "Write the hand into the record" in text
    assert "Write every move and hand" in text


def test_a_record_that_needs_repair_is_not_summed_up():
    match = match_of(sheet("kds", "A play 金野\nA skill 金野\nA end\nB end\nA concede"))
    broken = corrected(match, retract(2))
    text = review_text(review_of(broken, Effort(0, 0)), broken, {}, "en")
    assert "This record needs repair" in text and "luck" not in text


@pytest.mark.parametrize(
    ("start", "best", "kind"),
    [
        (third_turn("エビ", "サメ"), "A attack エビ > サメ", "other-choice"),
        (third_turn(friends=8) + "A holds サメ, サメ\nA draw\n", "A friend サメ", "skipped-friend"),
    ],
)
def test_a_graded_mistake_always_gives_a_lesson(start, best, kind):
    match, verdict = judged("umi", start + "A end", "A end", best, 0.1, SEA)
    lesson = lesson_of(match, verdict)
    assert (lesson.kind, lesson.faulted) == (kind, verdict)
    assert kind != "other-choice" or "” was better than “end the turn”" in word(lesson.text)


def test_a_deploy_is_not_credited_with_an_attack_left_out():
    attack = "A attack エビ > サメ"
    lines = third_turn("エビ", "サメ", 3) + f"A holds タコ\n{attack}\nA resolve\nA end"
    match, verdict = judged("umi", lines, attack, "A deploy タコ", 0.1, SEA)
    assert word(lesson_of(match, verdict).text).endswith(
        "by deploying タコ, you could have used the 3 points that you had left over."
    )


def test_a_gain_that_needs_a_second_move_names_it():
    lines = facing("飯田 金野", "大柳") + SUPPORTS + "A end"
    lesson = lesson_of(*judged("kds", lines, "A end", "A skill 金野", 0.1))
    assert "putting 金野 to work" in word(lesson.text)
    assert "together with “飯田 " in word(lesson.text)


@pytest.mark.parametrize(
    ("reply", "likely", "is_taught"),
    [
        ("B battle 飯田 > 大柳\nB resolve", 0.06, True),
        ("B battle 飯田 > 大柳\nB resolve", 0.01, False),
        ("B skill 飯田", 0.06, False),
    ],
)
def test_with_no_hand_a_rest_teaches_if_it_was_punished_and_likely_a_loss(reply, likely, is_taught):
    lines = facing("大柳 金野", "飯田") + f"A skill 金野\nA skill 大柳\nA end\n{reply}\nB end"
    match, verdict = judged("kds", lines, "A skill 大柳", "A skill 大柳", 0.0)
    lesson = lesson_of(match, verdict._replace(hidden_loss=likely))
    assert bool(lesson) == is_taught
    assert not lesson or "大柳 rested to teach, and was sent out by 飯田" in word(lesson.text)
