"""Only what was seen is counted. The expected numbers come from the cards' printed ones."""

from tests.recorder.logs import outside
from tests.recorder.statistics.league import figures, match, store_sheets
from tests.recorder.statistics.reading import basis, listed, texts


def kds(*lines, **header):
    return match("Aoi", "Haru", *lines, first="A", **header)


def rows(path, sql):
    with outside(path) as connection:
        return connection.execute(sql).fetchall()


def test_a_worked_out_step_is_no_play_and_no_deed(organiser, log_path):
    gap = ("A missed", "A play 大柳", "A skill 金野", "A end")
    guessed = ("B missed", "B move 奥村 > hand > field", "B move 奥村 > field > deck", "B end")
    seen = ("A play 金野", "A skill 金野", "A end", "B end")
    store_sheets(organiser, kds(*seen, *gap, *guessed, "A concede"))
    assert rows(log_path, "SELECT card, played_turn, lessons FROM seat_cards ORDER BY 2") == [
        ("大柳", None, 0),
        ("金野", 1, 4),
    ]


def test_the_race_leaves_out_a_table_between_two_gaps(organiser):
    gaps = ("A missed", "A set academic > 9", "A end", "B missed", "B end", "B concede")
    store_sheets(organiser, kds("A set academic > 4", "A end", "B end", "B concede"))
    store_sheets(organiser, kds("A set academic > 2", *gaps, date="2026-05-01"))
    winners_academic = [row[2] for row in texts(organiser, "/stats/kds", "race")]
    assert winners_academic == ["3.0", "4.0", "6.5"]


def test_a_result_inside_a_gap_counts_and_the_page_says_what_it_rests_on(organiser):
    store_sheets(organiser, kds("A missed", "A set academic > 10", "A set skill > 19", id="gap"))
    assert figures(organiser)["first_player"]["wins"] == 1
    (said,) = [each for each in basis(organiser, "/stats/kds") if "missed turn" in each.text]
    assert listed(organiser, said.link) == ["gap"]
