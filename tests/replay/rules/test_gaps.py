import pytest

from replay.editing.sheet_writer import write_sheet
from replay.narration.captions import marked_caption
from tests.replay.correcting import corrected, insert, lines, replace, retract
from tests.sheets import breach, essence, facing, impossible, kds, match_of, sheet

PLAYERS = {"A": "Aoi", "B": "Haru"}
# 浜田 asks which track to advance, as the turn ends.
ASKS_AT_THE_END = "A missed\nA move 浜田 > hand > field\nA end\n"


def test_a_gap_lasts_until_the_next_turn_begins():
    table = kds("A missed\nA play 金野\nA set skill > 2\nA end\nB play 長尾")
    assert lines(table.match) == [
        *("A start", "A missed"),
        *("? A play 金野", "? A set skill > 2", "? A end", "B play 長尾"),
    ]
    assert [frame.table.in_gap for frame in table.match.frames] == [0, 1, 1, 1, 0, 0]
    assert (table.supplied, table.json["inferred"]) == (["A start"], [3, 4, 5])


def test_only_the_seat_on_turn_can_be_missed():
    assert impossible(kds, "A start\nB missed") == "not-your-turn"
    assert impossible(kds, "A play 浜田\nA end\nB missed") == "question-open"
    assert impossible(kds, "A concede\nA missed") == "match-over"


def test_a_second_missed_changes_nothing():
    once = "A missed\nA holds 金野\n"
    assert kds(once + "A 見逃し").table == kds(once).table


def test_what_the_scorer_knows_for_a_fact_is_not_marked():
    match = kds("A missed\nB holds 金野\nB concede").match
    assert lines(match)[1:] == ["A missed", "B holds 金野", "B concede"]


def test_a_gap_forgets_the_hand_of_its_own_seat_only():
    table = kds("A holds 金野\nB holds 長尾\nA missed")
    assert (table.known("A"), table.known("B")) == ([], ["長尾"])


def test_a_gap_can_open_in_a_fight():
    fight = facing("徳光", "奥村") + "A battle 徳光 > 奥村\nA missed\n"
    assert kds(fight + "A end").supplied == ["A resolve"]
    table = kds(fight + "A move 徳光 > field > out\nA end")
    assert (table.supplied, table.seat("B").field) == ([], ["奥村"])


def test_a_question_in_a_gap_is_skipped_with_no_breach():
    assert breach(kds, "A play 片岡\nA skip") == ["effect-skipped"]
    assert kds("A play 片岡\nA missed\nA skip").breaches == []
    table = kds("A play 片岡\nA missed\nA end")
    assert (table.supplied[1:], table.breaches, table.turn) == (["A skip"], [], 2)


@pytest.mark.parametrize("following", ["B play 長尾", "B missed", "B end"])
def test_a_question_at_the_end_of_a_missed_turn_needs_no_answer(following):
    table = kds(ASKS_AT_THE_END + following)
    assert (table.breaches, table.match.needs_repair) == ([], False)
    assert lines(table.match)[-2:] == ["? A skip", following]
    assert (table.seat("A").skill, table.seat("A").academic) == (0, 0)


def test_a_question_in_a_gap_can_still_be_answered_but_not_wrongly():
    assert kds(ASKS_AT_THE_END + "A choose skill").seat("A").skill == 1
    assert impossible(kds, ASKS_AT_THE_END + "A choose win") == "wrong-answer"


def test_an_effect_that_was_adjusted_for_does_not_also_take_the_last_candidate():
    asked = facing("久慈", "金野 長尾") + "A ability 久慈\nA missed\n"
    assert kds(asked + "B move 金野 > field > out\nA end").seat("B").field == ["長尾"]


def test_a_move_in_a_gap_still_takes_its_only_candidate():
    table = kds(facing("久慈", "金野") + "A missed\nA set skill > 1\nA ability 久慈\nA end")
    assert table.supplied == ["A choose 金野"]


def test_a_correction_that_leaves_a_question_open_in_a_gap_needs_no_repair():
    match = kds("A missed\nA end\nB play 長尾").match
    match = corrected(match, insert(3, "A move 浜田 > hand > field"))
    assert (match.needs_repair, match.table.turn) == (False, 2)
    again = match_of(write_sheet(match))
    assert (essence(again), again.needs_repair) == (essence(match), False)


def test_steps_that_a_correction_puts_into_a_gap_count_as_unseen():
    match = corrected(kds("A play 金野\nA end").match, insert(2, "A missed"))
    assert lines(match)[2:] == ["? A play 金野", "? A end"]
    assert lines(corrected(match, retract(2)))[1:] == ["A play 金野", "A end"]


def test_a_guess_stays_marked_without_its_gap_until_it_is_replaced():
    match = corrected(kds("A missed\nA play 金野").match, retract(2))
    assert lines(match)[1] == "? A play 金野"
    assert lines(corrected(match, replace(2, "A play 金野")))[1] == "A play 金野"


def test_a_gap_in_sea_friends():
    match = match_of(sheet("umi", "A 見逃し\nA move ? > hand > friends\nA end\nB draw"))
    assert lines(match)[1:] == ["A missed", "? A move ? > hand > friends", "? A end", "B draw"]


def test_plain_text_says_what_was_not_seen():
    frames = kds("A missed\nA set skill > 2\nA end").match.frames
    missed, adjusted, ended = (marked_caption(frame, "en", PLAYERS) for frame in frames[1:])
    assert missed == "Aoi's play from here to the turn's end was not seen."
    assert adjusted.startswith("(Seen afterwards) ")
    assert ended.startswith("(Worked out) Aoi ends the turn.")
    assert marked_caption(frames[-1], "ja", PLAYERS).startswith("（推定）Aoi")
