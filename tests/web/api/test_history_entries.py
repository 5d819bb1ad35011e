"""What a match's history counts as a correction."""

from tests.sheets import sheet
from tests.web.scoring import history


def correct(client, match_id, *changes):
    assert client.send(match_id, "corrections", changes=list(changes)).status_code == 201


def test_setting_up_is_no_correction_until_play_has_begun(organiser):
    match_id = organiser.create("game: kds\nA: Aoi\nB: Haru\n")
    correct(organiser, match_id, {"amend": "first: A"})
    correct(organiser, match_id, {"amend": "tantou A: 徳光"})
    organiser.enter(match_id, "A play 金野")
    assert history(organiser, match_id) == []
    correct(organiser, match_id, {"amend": "date: 2026-11-03"})
    assert len(history(organiser, match_id)) == 1


def test_naming_a_hand_is_no_correction(organiser):
    match_id = organiser.create(sheet("kds", "A play 金野\nA end"))
    correct(organiser, match_id, {"insert_before": 3, "line": "A holds 長尾"})
    correct(organiser, match_id, {"replace": 3, "line": "A holds 奥村"})
    correct(organiser, match_id, {"retract": 3})
    assert history(organiser, match_id) == []


def test_steps_taken_back_together_are_one_entry_that_names_no_secret(organiser):
    match_id = organiser.create(sheet("kds", "A play 金野\nA move 寺島 > deck > hand\nA end"))
    correct(organiser, match_id, {"retract": 3}, {"retract": 4})
    (entry,) = history(organiser, match_id)
    assert ("move ? > deck > hand" in entry, "Aoi: end" in entry) == (True, True)


def test_a_step_that_was_supplied_is_not_listed(organiser):
    match_id = organiser.create(sheet("kds", "A play 金野"))
    organiser.send(match_id, "undo")
    assert history(organiser, match_id) == ["Took back “Aoi: play 金野”."]
