import re

import pytest

from replay import read_matches, review
from replay.analysis.coaching.words import habit_advice, habit_name, in_words_of
from replay.games import GAMES, coaching_of
from schemas.wording.phrases import LANGUAGES, phrases, word
from tests.sheets import facing, sheet

NEARLY = facing("金野") + "A set academic > 10\nA set skill > 15\nB set academic > 10\n"
ENEMY_TURN = "B skill 渡邊（孝）\nB end\n"


def reviewed(lines, header="", game="kds"):
    return review(next(read_matches(sheet(game, lines, header))), "quick")


def seat_a(lines, header="", game="kds"):
    return reviewed(lines, header, game).json()["seats"]["A"]


def three_turns(tantou):
    turn = f"{tantou}A skill 渡邊（孝）\nA end\n{ENEMY_TURN}"
    return "A holds 上野, 中村, 岩瀬, 森田, 白浜\n" + facing("渡邊（孝）", "渡邊（孝）") + turn * 3


def test_a_tantou_forgotten_in_every_turn_is_one_habit():
    found = seat_a(three_turns(""), "tantou A: 小田")
    habit = next(each for each in found["habits"] if each["kind"] == "tantou-unused")
    assert len(habit["steps"]) == 3 and "tantou-unused" not in found["avoided"]
    assert found["lesson"]["en"].startswith(word(habit_advice("kds", "tantou-unused")))
    assert "3 turns" in found["lesson"]["en"] and "担当の小田" in found["lesson"]["ja"]
    assert found["lesson"]["ja"].count("。") == 2 and found["lesson_step"] in habit["steps"]


def test_a_habit_is_avoided_only_where_the_record_could_show_it():
    found = seat_a(three_turns("A tantou\n"), "tantou A: 小田")
    assert "tantou-unused" in found["avoided"]
    assert not {"support-unused", "no-instructor"} & set(found["avoided"])
    assert "tantou-unused" not in seat_a(three_turns(""))["avoided"]


def test_a_turn_that_was_not_seen_may_hide_any_habit():
    assert seat_a(three_turns("A tantou\n") + "A missed\nA end", "tantou A: 小田")["avoided"] == []


def test_a_missed_win_is_the_lesson_and_comes_first_in_the_text():
    found = reviewed(NEARLY + "A academic 金野\nA end")
    lesson = found.json()["seats"]["A"]["lesson"]["en"]
    assert lesson.endswith("with “金野 teaches skill”, you could have won the match on the spot.")
    assert found.text().splitlines()[:2] == ["Aoi", f"    Next time: {lesson}"]
    assert not re.search(r"point|−\d|Luck", found.text())


@pytest.mark.parametrize(
    ("deck", "is_hedged"),
    [("", True), ("deck B: エビ x3, " + ", ".join(f"魚{n}" for n in range(13)), False)],
)
def test_a_win_through_life_is_certain_only_if_the_list_rules_traps_out(deck, is_hedged):
    cards = "card: エビ, 1\n" + "".join(f"card: 魚{n}, 1\n" for n in range(13))
    lines = "A move エビ > deck > sea\n" * 2 + "B move ? > deck > friends\n" * 9
    lines += "A draw\nA end\nB friend ?\nB end\nA friend ?\nA end"
    found = reviewed(lines, cards + deck, "umi").json()
    missed = next(each for each in found["decisions"] if each["kind"] == "missed-win")
    assert ("trap" in missed["reason"]["en"]) == is_hedged


def test_a_seat_with_nothing_to_learn_gets_no_lesson():
    found = seat_a(NEARLY + "A skill 金野")
    assert (found["lesson"], found["habits"]) == (None, [])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", GAMES)
def test_every_habit_is_worded(name, language):
    for rule in coaching_of(GAMES[name]).habits:
        kind, verb = rule.kind, rule.from_hand
        codes = [f"by.{kind}", *(f"gain.{code}" for code in rule.shown_by)]
        codes += [f"praise.{kind}"] * rule.is_praised + [f"omitted.{kind}"] * bool(
            rule.omitted or rule.punished
        )
        codes += [f"from-hand.{part}.{verb}" for part in ("move", "why", "missed") if verb]
        assert [e for e in codes if in_words_of(name, e).code not in phrases(language)] == []
        assert word(habit_name(name, kind), language) and word(habit_advice(name, kind), language)


def test_praise_never_goes_against_the_lesson():
    turn = "A friend エビ\nA end\nB draw\nB friend ?\nB end\n"
    lines = (
        "A holds エビ, エビ, エビ, カニ, カニ, カニ\n" + turn * 3 + turn.replace("エビ", "カニ") * 3
    )
    found = seat_a(lines, "card: エビ, 6\ncard: カニ, 6", "umi")
    assert found["lesson"]["en"].startswith(word(habit_advice("umi", "skipped-draw")))
    assert "drew-away-life" in found["avoided"]
    assert "ライフ" not in (found["went_well"] or {"ja": ""})["ja"]


def test_a_win_lost_to_a_habit_teaches_the_habit():
    tracks = "A set academic > 10\nA set skill > 10\n"
    found = reviewed(
        tracks + three_turns("") + "A skill 渡邊（孝）\nA end", "tantou A: 小田"
    ).json()
    lesson, step = (found["seats"]["A"][key] for key in ("lesson", "lesson_step"))
    assert lesson["en"].endswith(
        "using your tantou 小田, you could have won the match on the spot."
    )
    assert [e["kind"] for e in found["decisions"] if e["step"] == step] == ["missed-win"]
    habits = {each["kind"]: each["steps"] for each in found["seats"]["A"]["habits"]}
    assert step in habits["tantou-unused"] and habits["missed-win"] == [step]


def test_a_tantou_that_was_never_forgotten_is_praised_first():
    tracks = "A set academic > 10\nA set skill > 7\n"
    lines = tracks + three_turns("A tantou\n") + "A tantou\nA skill 渡邊（孝）"
    assert "never forgot your tantou" in seat_a(lines, "tantou A: 小田")["went_well"]["en"]
