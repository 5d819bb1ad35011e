"""A batch of corrections, and what becomes of the steps after it."""

import pytest

from replay.editing.corrections import newly_flagged
from replay.editing.sheet_writer import write_sheet
from replay.narration.history import history
from replay.narration.replay_json import replay_json
from schemas import Refusal
from schemas.wording.phrases import word
from tests.replay.correcting import amend, corrected, insert, lines, notes, replace, retract, unfit
from tests.sheets import essence, kds, match_of, refusal_of, sheet, warnings_of

GAME = ["A start", "A play 金野", "A skill 金野", "A end", "B play 徳光", "B end"]
ASKED = ["A start", "A play 武田", "A choose 長尾", "A end", "B play 徳光", "B end"]


def match(steps=GAME, header=""):
    return kds("\n".join(steps), f"id: m1\n{header}").match


def refused(before, *changes):
    with pytest.raises(Refusal) as caught:
        corrected(before, *changes)
    assert str(caught.value)
    return caught.value.code


def test_steps_are_numbered_as_before_the_batch_in_whatever_order_it_comes():
    changes = [insert(1, "B mulligan"), retract(3), replace(5, "B play 長尾"), insert(7, "A end")]
    wanted = ["B mulligan", "A start", "A play 金野", "A end", "B play 長尾", "B end", "A end"]
    for batch in (changes, changes[::-1]):
        assert essence(corrected(match(), *batch)) == essence(match(wanted))


def test_a_line_may_need_another_change_of_its_batch():
    lesson, play = replace(3, "A skill 長尾"), replace(2, "A play 長尾")
    assert refused(match(), lesson) == "not-in-zone"
    assert not corrected(match(), lesson, play).needs_repair


def test_lines_inserted_at_one_place_keep_their_order_and_precede_a_replacement():
    changes = replace(5, "B skill 武田"), insert(5, "B play 武田"), insert(5, "B choose ?")
    assert lines(corrected(match(), *changes))[4:7] == ["B play 武田", "B choose ?", "B skill 武田"]


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ([retract(0)], "no-such-step"),
        ([retract(7)], "no-such-step"),
        ([insert(8, "A end")], "no-such-step"),
        ([retract(2), replace(2, "A play 長尾")], "step-changed-twice"),
        ([insert(3, "~ A end")], "correction-unfit"),
        ([insert(3, "A end\nB end")], "one-line-only"),
        ([insert(3, "B end")], "not-your-turn"),
        ([insert(1, "A play 長尾")], "not-started"),
        ([amend("game: umi")], "cannot-amend"),
        ([amend("first:")], "cannot-amend"),
        ([amend("A end")], "cannot-amend"),
    ],
)
def test_a_batch_that_is_refused(changes, code):
    assert refused(match(), *changes) == code


def test_a_new_line_that_is_a_breach_needs_its_mark():
    assert refused(match(), insert(3, "A play 長尾")) == "one-instructor-per-turn"
    assert lines(corrected(match(), insert(3, "A play 長尾 !")))[2] == "A play 長尾 !"


def test_a_later_step_that_has_become_a_breach_is_applied_and_flagged():
    after = corrected(match(), insert(2, "A play 長尾"))
    replay = replay_json(after)
    assert replay["breaches"] == [{"step": 3, "rule": "one-instructor-per-turn"}]
    assert (replay["final"]["A"]["field"], after.needs_repair) == (["長尾", "金野"], False)
    assert newly_flagged(match(), after) == [3]


def test_a_later_step_that_has_become_impossible_is_skipped_and_the_replay_carries_on():
    after = corrected(match(), retract(2))
    assert lines(after) == ["A start", "~ A skill 金野", *GAME[3:]]
    assert (after.needs_repair, after.table.turn) == (True, 3)


def test_a_question_left_with_no_answer_is_skipped_and_the_replay_carries_on():
    after = corrected(match(ASKED), retract(3))
    assert [bool(frame.unanswered) for frame in after.frames] == [False, False, True, False, False]
    assert (unfit(after), after.needs_repair, after.table.turn) == ([], True, 3)
    assert essence(corrected(after, insert(3, ASKED[2]))) == essence(match(ASKED))


def test_only_what_a_correction_breaks_is_newly_flagged():
    broken = corrected(match(), retract(2))
    assert newly_flagged(broken, corrected(broken, insert(1, "B mulligan"))) == []


def test_the_replay_supplies_no_step():
    assert unfit(corrected(match(), retract(1))) == [1, 2, 3, 4, 5]


def test_the_last_line_goes_with_the_steps_supplied_for_it():
    assert lines(corrected(match(["A play 金野"]), retract(2))) == []


def test_a_supplied_step_stays_while_a_later_step_needs_it():
    assert lines(corrected(match(["A play 金野", "A end"]), retract(2))) == ["A start", "A end"]
    swapped = corrected(match(["A play 金野"]), retract(2), insert(3, "A end"))
    assert lines(swapped) == ["A start", "A end"]


def test_steps_after_an_inserted_end_are_kept_and_return_without_it():
    after = corrected(match(), insert(5, "B concede"))
    assert (after.result.winner, unfit(after)) == ("A", [6, 7])
    assert essence(corrected(after, retract(5))) == essence(match())


def test_a_note_stays_with_its_step():
    noted = match(["# sunny", *GAME[:2], "A skill 金野 # bold", *GAME[3:]])
    assert notes(corrected(noted, insert(1, "B mulligan"))) == {0: ["sunny"], 4: ["bold"]}
    assert notes(corrected(noted, replace(3, "A academic 金野 # safe")))[3] == ["bold", "safe"]
    assert notes(corrected(noted, replace(3, "A academic 金野 # bold")))[3] == ["bold"]
    assert notes(corrected(noted, retract(3))) == {0: ["sunny"]}


@pytest.mark.parametrize(
    "added",
    [
        ["date: 2026-11-03", "event: Autumn", "round: 2"],
        ["tantou A: 小田", "archetype B: Rush"],
        ["size B: 25"],
        ["deck A: 金野, 長尾 x20", "size A: 25"],
        ["player A: aoi2"],
    ],
)
def test_an_amended_header_is_as_if_typed_so(added):
    for batch in (added, added[::-1]):
        after = corrected(match(), amend("A: Aoi"), *map(amend, batch), amend("A: Aoi"))
        assert replay_json(after) == replay_json(match(header="\n".join(added)))
        assert after.header.seats == match(header="\n".join(added)).header.seats


def test_a_line_with_no_value_clears_its_key():
    before = match(header="date: 2026-11-03\ndeck A: 金野, 長尾 x20")
    after = corrected(before, amend("date:"), amend("deck A:")).header
    assert (after.date, after.seats["A"].deck, after.seats["A"].size) == ("", (), 21)
    assert corrected(before, amend("size A: 25"), amend("deck A:")).header.seats["A"].size == 25


def test_a_list_added_later_flags_the_cards_that_it_rules_out():
    assert lines(corrected(match(), amend("deck A: 長尾 x20")))[1] == "A play 金野 !"


def test_the_history_tells_every_correction_in_order():
    after = match()
    for change in (retract(3), insert(1, "B mulligan"), replace(3, "A play 長尾"), amend("B: 春")):
        after = corrected(after, change)
    assert [word(entry.message, "en") for entry in history(after)] == [
        "Took back “A: skill 金野”.",
        "Inserted “B: mulligan”.",
        "Replaced “A: play 金野” with “A: play 長尾”.",
        "Changed the header: B's name.",
    ]


@pytest.mark.parametrize("step", range(1, len(ASKED)))
def test_a_match_that_needs_repair_replays_the_same_from_its_sheet(step):
    after = corrected(match(ASKED), retract(step))
    assert essence(match_of(write_sheet(after))) == essence(after)


@pytest.mark.parametrize(
    "rest", [[], ["A concede"], ["~ B end"], ["A choose ?"], ["~ A skip", "A end"]], ids=str
)
def test_an_unfit_skip_that_no_line_accounts_for_is_kept_as_a_step(rest):
    kept = match([*ASKED[:2], "~ A skip # forgot", *rest])
    assert (lines(kept)[2], notes(kept), kept.needs_repair) == ("~ A skip", {3: ["forgot"]}, True)
    assert essence(match_of(write_sheet(kept))) == essence(kept)


def test_a_sheet_that_ends_with_an_unfit_skip_is_said_to_need_repair():
    warnings = warnings_of(sheet("kds", "A play 武田\n~ A skip"))
    assert "sheet-needs-repair" in [warning.message.code for warning in warnings]


def test_the_mark_of_an_unanswered_question_is_no_step_and_hands_its_note_on():
    marked = match([*ASKED[:2], "~ A skip # forgot", "A end"])
    assert (lines(marked), notes(marked)) == ([*ASKED[:2], "A end"], {3: ["forgot"]})


def test_a_bad_line_after_such_a_mark_is_refused_for_its_own_fault():
    assert refusal_of(sheet("kds", "A play 武田\n~ A skip\nB end")).code == "not-your-turn"
