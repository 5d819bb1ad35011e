"""A sheet with no id that has been edited is asked about. A different match is not."""

from random import Random

import pytest

from recorder.exchange.importing import import_sheets
from recorder.storage.consent import Consent, ConsentNeeded
from recorder.storage.events import Request
from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import simulate
from tests.recorder.logs import events_in
from tests.references import kds_text, needs_references
from tests.sheets import essence, match_of, sheet

PLAY = "A play 金野\nA skill 金野\nA end\nB play 徳光\nB academic 徳光\nB end\nA concede"
SHORT = sheet("kds", PLAY, "date: 2026-11-03")
RESULT = sheet("kds", header="date: 2026-11-03\nresult: A")


def asking(store, text, correct=False, confirm=""):
    return import_sheets(store, text, correct, request=Request(consent=Consent(confirm)))


def question_about(store, text):
    with pytest.raises(ConsentNeeded) as caught:
        asking(store, text)
    return caught.value


def without_id(match):
    """As a typist would write it, and always between the same two players."""
    lines = write_sheet(match).split("\n")
    typed = [line for line in lines[1:] if not line.startswith(("id:", "player ", "A:", "B:"))]
    return "\n".join([lines[0], "A: Aoi", "B: Haru", *typed])


LONG = without_id(next(simulate("kds", 1, Random(3))))
EDITS = {
    "a step": (SHORT, SHORT.replace("A skill", "A academic")),
    "a step left out": (SHORT, SHORT.replace("A skill 金野\n", "")),
    "a hand filled in": (SHORT, SHORT.replace("A skill", "A holds 長尾\nA skill")),
    "who conceded": (SHORT, SHORT.replace("A concede", "B concede")),
    "the date": (SHORT, SHORT.replace("11-03", "11-04")),
    "one name": (SHORT, SHORT.replace("Haru", "Haruka")),
    "the other name": (SHORT, SHORT.replace("Aoi", "葵")),
    "a deck's name": (SHORT, SHORT.replace("date", "archetype A: Rush\ndate")),
    "the winner": (RESULT, RESULT.replace("result: A", "result: B")),
    "a long match's date": (LONG, LONG.replace("first:", "date: 2026-01-02\nfirst:")),
    "the second half typed later": ("\n".join(LONG.split("\n")[:45]), LONG),
}
OTHER_MATCHES = {
    "a rematch": (SHORT, sheet("kds", "A play 長尾\nA end\nB concede", "date: 2026-11-03")),
    "a rematch that opens alike": (
        SHORT,
        sheet("kds", "A play 金野\nA skill 金野\nA end\nB concede", "date: 2026-11-03"),
    ),
    "the same result next week": (RESULT, RESULT.replace("11-03", "11-10")),
    "the same result in round 2": (RESULT, RESULT + "round: 2"),
    "another opponent": (RESULT, RESULT.replace("Haru", "Ren")),
    "one with its own id": (SHORT, SHORT.replace("date", "id: second\ndate")),
    "another game": (RESULT, RESULT.replace("kds", "umi")),
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_is_asked_about_and_can_correct_the_first(store, log_path, edit):
    first, edited = EDITS[edit]
    (match_id,) = asking(store, first).added
    before = events_in(log_path)
    assert match_id in str(question_about(store, edited))
    assert events_in(log_path) == before

    assert asking(store, edited, "lookalikes").corrected == [match_id]
    with_id = edited.replace("\n", f"\nid: {match_id}\n", 1)
    assert essence(store.matches.get(match_id)) == essence(match_of(with_id))
    assert asking(store, edited).skipped == [match_id]
    assert len(store.matches) == 1


def test_an_edit_can_be_stored_as_another_match_and_is_then_not_asked_about(store):
    first, edited = EDITS["a step"]
    asking(store, first)
    question = question_about(store, edited)
    assert "“A skill 金野” where this has “A academic 金野”" in str(question)
    added = asking(store, edited, confirm=question.details["confirm"]).added
    assert asking(store, edited).skipped == added
    assert len(store.matches) == 2


@pytest.mark.parametrize("correct", [False, True])
@pytest.mark.parametrize("other", OTHER_MATCHES)
def test_another_match_is_stored_unasked(store, other, correct):
    for text in OTHER_MATCHES[other]:
        assert asking(store, text, correct).added


@pytest.mark.parametrize("order", [1, -1])
def test_a_match_that_is_still_in_the_file_is_not_the_one_that_was_edited(store, order):
    asking(store, RESULT)
    report = asking(store, "".join(EDITS["the winner"][::order]))
    assert (len(report.skipped), len(report.added)) == (1, 1)


@pytest.mark.parametrize("order", [1, -1])
def test_a_results_date_edited_in_a_file_that_was_imported_before_is_asked_about(store, order):
    asking(store, "".join([SHORT, RESULT][::order]))
    edited = "".join([SHORT, RESULT.replace("11-03", "11-04")][::order])
    assert len(question_about(store, edited).problems[1:]) == 1


def test_a_growing_file_of_results_is_not_mistaken_for_last_seasons(store):
    def results(*days):
        return "".join(RESULT.replace("11-03", day) for day in days)

    asking(store, results("05-01", "05-08"))
    asking(store, results("11-03"))
    assert len(asking(store, results("11-03", "11-10", "11-17")).added) == 2


def test_two_sheets_do_not_correct_one_match(store):
    asking(store, SHORT)
    report = asking(store, EDITS["a step"][1] + EDITS["the date"][1], True)
    assert (len(report.corrected), len(report.added)) == (1, 1)


def test_answering_for_a_sheet_with_no_id_leaves_one_with_an_id_as_it_is(store):
    named = sheet("umi", header="id: m1\nresult: A")
    asking(store, SHORT + named)
    edited = EDITS["a step"][1] + named.replace("result: A", "result: B")
    report = asking(store, edited, "lookalikes")
    assert (len(report.corrected), report.differing) == (1, ["m1"])


def test_a_void_match_is_not_offered_for_correction(store):
    (match_id,) = asking(store, SHORT).added
    store.matches.set_void(match_id, True)
    assert asking(store, EDITS["a step"][1]).added


@pytest.mark.parametrize("game", ["kds", "umi"])
def test_simulated_matches_of_the_same_two_players_are_stored_unasked(store, game):
    sheets = list(map(without_id, simulate(game, 40, Random(1))))
    for part in (sheets[:20], sheets[20:]):
        assert len(asking(store, "\n".join(part)).added) == 20


@needs_references
def test_the_reference_sheets_are_stored_unasked_and_one_edit_among_them_is_found(store):
    for name in ("listed", "unlisted", "holds", "terse"):
        assert not asking(store, kds_text(name)).skipped
    edited = kds_text("terse").replace("date: 2026-", "date: 2025-", 1)
    assert len(question_about(store, edited).problems[1:]) == 1
