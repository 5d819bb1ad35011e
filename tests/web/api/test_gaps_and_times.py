import pytest

from tests.players import player_of
from tests.sheets import sheet


@pytest.fixture
def match(organiser):
    return organiser.create(sheet("kds"))


def marks(client, match):
    return [(s["line"], s.get("inferred"), s.get("at")) for s in client.read(match)["steps"]]


def test_a_time_is_kept_to_a_tenth_and_given_to_supplied_steps(organiser, match):
    organiser.send(match, line="A play 金野", at=83.449)
    organiser.send(match, action={"seat": "A", "verb": "end"}, at=0)
    organiser.send(match, line="B end")
    assert [at for *_, at in marks(organiser, match)] == [83.4, 83.4, 0, None]


@pytest.mark.parametrize("at", [-0.1, 86_400.1, "12", True, None, [1], 1e300, 10**400])
def test_a_bad_time_is_refused(organiser, match, at):
    response = organiser.send(match, line="A start", at=at)
    assert (response.status_code, organiser.lines(match)) == (422, [])


def test_a_spectator_sees_the_marks_of_a_secret_step_but_not_its_card(organiser, spectator, match):
    organiser.enter(match, "A missed", "@5 A move 金野 > deck > hand", "@6 A holds 金野")
    assert marks(spectator, match)[1:] == [
        ("A missed", None, None),
        ("? A move ? > deck > hand", True, 5),
    ]


def test_marks_and_times_outlast_a_correction_its_undo_and_its_redo(organiser, match):
    organiser.enter(match, "A missed", "@7 A play 金野")
    changes = [{"replace": 3, "line": "A play 長尾"}]
    for route, body, card in (
        ("corrections", {"changes": changes}, "長尾"),
        ("undo", {"last": "change"}, "金野"),
        ("redo", {"last": "change"}, "長尾"),
    ):
        assert organiser.send(match, route, **body).status_code == 201
        assert marks(organiser, match)[-1] == (f"? A play {card}", True, 7)


def test_a_sheet_corrects_the_times_that_it_gives_and_leaves_the_rest(organiser):
    match = organiser.create(sheet("kds", "@1 A start\n@2 A play 金野\n@3 A end", "id: timed"))
    edited = sheet("kds", "A start\nA play 長尾\n@4.5 A end", "id: timed")
    assert organiser.post("/api/imports", text=edited, correct=True).status_code == 201
    assert marks(organiser, match) == [
        ("A start", None, 1),
        ("A play 長尾", None, 2),
        ("A end", None, 4.5),
    ]


def test_giving_a_step_its_time_needs_no_new_confirmation(organiser):
    aoi, haru = (player_of(organiser, name) for name in ("Aoi", "Haru"))
    match = aoi.create(sheet("kds", "A play 金野\nB concede"))
    haru.send(match, "confirm")
    for line, awaited in (("@0:07 A play 金野", None), ("@0:07 A play 長尾", ["B"])):
        assert (
            aoi.send(match, "corrections", changes=[{"replace": 2, "line": line}]).status_code
            == 201
        )
        assert aoi.read(match).get("unconfirmed") == awaited
