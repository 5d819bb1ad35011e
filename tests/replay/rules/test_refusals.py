"""Every line is lawful, a breach, or impossible."""

import pytest

from replay.rules.reducer import apply
from schemas import Refusal
from schemas.notation.action_lines import read_line
from schemas.wording.phrases import LANGUAGES, word
from tests.sheets import breach, facing, impossible, kds, refusal, refusal_of, sheet

TANTOU = "tantou A: 小田\ntantou B: 福本"
BOARD = facing("徳光 久慈 志萱", "金野 奥村")
EMPTY_HAND = "A start\n" + "A move ? > hand > out\n" * 6
EMPTY_DECK = "A start\n" + "A move ? > deck > out\n" * 14
TURN_ACTIONS = [
    "play 飯田",
    "skill 久慈",
    "academic 久慈",
    "battle 久慈 > 奥村",
    "wait 久慈",
    "ability 久慈",
    "support 永山",
    "tantou",
    "end",
]
BREACHES = [
    ("one-instructor-per-turn", "A play 奥村\nA play 飯田"),
    ("one-mulligan", "A mulligan\nA mulligan"),
    ("once-per-turn", BOARD + "A tantou\nA choose 徳光\nA tantou"),
    ("play-after-action", BOARD + "A skill 徳光\nA play 飯田"),
    ("card-resting", BOARD + "A rest 徳光\nA skill 徳光"),
    ("card-resting", BOARD + "A rest 徳光\nA wait 徳光"),
    ("card-resting", BOARD + "A rest 徳光\nA battle 徳光 > 金野"),
    ("already-acted", BOARD + "A wait 徳光\nA battle 徳光 > 金野"),
    ("target-not-resting", BOARD + "B ready 金野\nA battle 徳光 > 金野"),
    ("attack-on-entry-turn", BOARD + "A play 飯田\nA battle 飯田 > 金野"),
    ("no-support-in-battle", BOARD + "A battle 志萱 > 金野\nA support 上野"),
    ("not-in-hand", "B holds 上野, 上野, 上野, 上野, 上野\nB move 金野 > hand > out"),
    ("hand-overfilled", "B holds 上野, 上野, 上野, 上野, 上野\nB holds 金野"),
    ("not-a-candidate", BOARD + "A ability 久慈\nA choose 奥村"),
    ("effect-skipped", "A play 前田\nA skip"),
]
IMPOSSIBLE = [
    ("not-in-zone", BOARD + "A skill 金野"),
    ("not-in-zone", BOARD + "A battle 徳光 > 久慈"),
    ("not-in-zone", BOARD + "A move 徳光 > out > hand"),
    ("not-in-zone", BOARD + "A rest 飯田"),
    ("not-in-zone", facing("久慈", "金野 長尾") + "A ability 久慈\nA choose 久慈"),
    ("zone-empty", EMPTY_HAND + "A play 金野"),
    ("zone-empty", EMPTY_HAND + "A support 永山"),
    ("zone-empty", EMPTY_HAND + "A move ? > hand > deck"),
    ("zone-empty", EMPTY_DECK + "A move 金野 > deck > hand"),
    ("unknown-card", "A play 金田一"),
    ("unknown-card", BOARD + "A skill 金田一"),
    ("ambiguous-kind", "A holds 佐藤"),
    ("not-first", "B start"),
    ("already-started", "A start\nA start"),
    ("already-started", "A start\nB mulligan"),
    ("kds.battle-only", "A start\nB support 上野"),
    ("kds.battle-only", "A start\nB tantou"),
    ("no-ability", BOARD + "A ability 徳光"),
    ("no-fight", "A start\nA resolve"),
    ("no-question", "A start\nA choose win"),
    ("no-question", "A start\nA skip"),
    ("wrong-answer", "A support S字\nA choose skill"),
    ("wrong-answer", "A support S字\nA choose 金野"),
    ("wrong-answer", "A play 大柳\nA choose none"),
    ("holds-too-many", EMPTY_HAND + "A holds 金野"),
    ("kds.outside-track", "A set skill > 20"),
    ("kds.outside-track", "A set academic > 11"),
    ("kds.outside-track", "A set academic > -1"),
    ("same-zone", "A move 金野 > hand > hand"),
    ("cannot-enter", "A move 上野 > hand > field"),
    ("match-over", "B concede\nA start"),
]


def reducer_refuses(lines, line):
    """The code that the reducer itself gives, with no step supplied."""
    table = kds(lines, TANTOU).table
    with pytest.raises(Refusal) as caught:
        apply(table, read_line(table.spec, line).action, 99)
    return caught.value.code


def by_code(cases):
    return pytest.mark.parametrize(("code", "lines"), cases, ids=[code for code, _ in cases])


@by_code(BREACHES)
def test_a_breach_is_refused_by_its_rule_and_stands_with_a_mark(code, lines):
    assert breach(kds, lines, TANTOU) == [code]
    said = str(refusal(kds, lines, TANTOU))
    assert code in said
    assert "!" in said


@by_code(IMPOSSIBLE)
def test_the_impossible_is_refused_marked_or_not(code, lines):
    assert impossible(kds, lines, TANTOU) == code


@by_code(BREACHES + IMPOSSIBLE)
def test_a_refusal_names_its_line_in_either_language(code, lines):
    text = sheet("kds", lines, TANTOU)
    (problem,) = refusal_of(text).problems
    assert problem.line == len(text.splitlines())
    assert len({word(problem.message, language) for language in LANGUAGES}) == 2


@pytest.mark.parametrize("action", TURN_ACTIONS)
def test_a_turn_action_needs_ones_own_turn_with_nothing_open(action):
    line = f"A {action}"
    assert kds(BOARD + line, TANTOU).supplied == []
    assert reducer_refuses(BOARD.replace("A start", ""), line) == "not-started"
    assert reducer_refuses(BOARD + "A end", line) == "not-your-turn"
    assert reducer_refuses(BOARD + "A battle 徳光 > 金野", line) == "fight-open"
    assert reducer_refuses(BOARD + "A support S字", line) == "question-open"


def test_the_verb_tantou_needs_the_header_to_name_one():
    assert impossible(kds, "A start\nA tantou") == "kds.no-tantou"


def test_a_breach_that_stood_is_applied_as_if_lawful():
    assert kds("A play 金野\nA play 長尾 !").seat("A").skill == 2
    assert kds(BOARD + "A skill 徳光\nA skill 徳光 !").seat("A").skill == 4
    assert kds(BOARD + "A ability 久慈\nA choose 奥村 !").seat("B").out == ["奥村"]


def test_each_rule_that_one_line_breaks_is_listed():
    lines = "A play 奥村\nA skill 奥村\nA play 飯田"
    assert sorted(breach(kds, lines)) == ["one-instructor-per-turn", "play-after-action"]


def test_a_mark_on_a_lawful_line_changes_nothing():
    assert kds("A play 金野 !\nA skill 金野 !").json == kds("A play 金野\nA skill 金野").json


def test_an_unknown_name_is_met_with_a_near_one():
    assert "クランク" in str(refusal(kds, "A support クランコ"))
