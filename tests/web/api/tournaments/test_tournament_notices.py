"""What the board, a preview and a table's page point out before it spoils a round."""

from tests.tournament import Event, words_of

TWO_TABLES = "Aoi vs Haru\nRen vs Mio"


def shown(event, path="/run", language="en"):
    return words_of(event.organiser.get(f"{event.page}{path}?lang={language}").text)


def warned(event, **asked):
    return [warning["code"] for warning in event.check(**asked).json["warnings"]]


def test_a_preview_warns_of_someone_who_did_not_come_until_they_drop(organiser):
    event = Event(organiser)
    event.pair(TWO_TABLES)
    event.report(ending="no-show", winner="A")
    event.report_the_rest()
    assert warned(event) == warned(event, top=4) == ["pairing.absent"]
    event.drop("Haru")
    assert warned(event) == []


def test_a_preview_warns_when_another_tools_tables_get_new_numbers(organiser):
    assert warned(Event(organiser), text="11,Aoi,Haru\n12,Ren,Mio") == ["tables-renumbered"]


def test_pairings_without_spaces_are_parted_by_who_has_entered(organiser):
    event = Event(organiser, ("対馬", "りく", "あおい", "はる", "反対派"))
    pairs = event.pair("対馬対りく\nあおいVSはる\n反対派")
    assert pairs == [("対馬", "りく"), ("あおい", "はる"), ("反対派", None)]


def test_the_board_asks_for_a_code_for_a_table_that_late_entries_add(organiser):
    event = Event(organiser, 2)
    event.keys()
    for name in ("Ren", "Mio"):
        event.do("entries", name=name)
    event.pair()
    assert "Print the new ones" in shown(event)
    event.keys()
    assert "Print the new ones" not in shown(event)


def test_an_event_without_phones_is_not_asked_for_codes(organiser):
    event = Event(organiser)
    event.pair()
    assert "Print the new ones" not in shown(event)


def test_a_knockout_corrected_late_names_who_should_not_be_through(organiser):
    event = Event(organiser)
    event.pair(TWO_TABLES, top=4)
    event.report_the_rest()
    assert "Pair the final" in shown(event)
    assert "決勝を組む" in shown(event, language="ja")
    event.pair()
    assert "plays on" not in shown(event)
    event.report(1, round=1, wins_b=1)
    assert "Aoi plays on in the knockout, but lost to Haru." in shown(event)
    event.drop("Haru")
    assert "plays on" not in shown(event)


def test_a_ruling_that_leaves_a_knockout_level_is_pointed_out_at_once(organiser):
    event = Event(organiser, 2, best_of=3)
    event.pair(top=2)
    event.report(ending="time", winner="B", wins_a=1)
    assert "these tables drew: 1" in shown(event)
    assert "Pair the" not in shown(event)
    assert "A knockout needs a winner" in shown(event, "/tables/1")


def test_a_table_says_who_leads_and_which_match_is_next(organiser):
    event = Event(organiser, 2, best_of=3)
    event.pair("Aoi vs Haru")
    event.play("A concede")
    assert "Haru leads, 1–0 Record match 2" in shown(event, "/tables/1")
    event.play("B concede")
    assert "1–1 so far Record match 3" in shown(event, "/tables/1")


def test_only_a_spectator_is_told_that_the_organiser_can_sign_in(organiser, spectator):
    assert "can sign in" in words_of(spectator.get("/tournaments?lang=en").text)
    assert "can sign in" not in words_of(organiser.get("/tournaments?lang=en").text)
